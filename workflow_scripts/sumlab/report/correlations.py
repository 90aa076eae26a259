"""Tables of how well metrics agree with people."""

from collections.abc import Iterable, Iterator, Sequence

from sumlab.core.counts import Row
from sumlab.evaluation.captions import counted
from sumlab.evaluation.coverage import Coverage
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import Cell, p_value
from sumlab.statistics.resampling import ALPHA

LEVELS = {
    "summary": "among the summaries of each document, averaged",
    "system": "among the systems' means",
    "global": "among all summaries",
}
COEFFICIENTS = {"spearman": "Spearman", "pearson": "Pearson", "kendall": "Kendall's tau-b"}


def usual_level(rows: Sequence[Row]) -> str:
    """With one system, only the global level is defined."""
    has_it = any(row["level"] == "summary" and row["value"] is not None for row in rows)
    return "summary" if has_it else "global"


def correlation_sheets(rows: Sequence[Row], remarks: Sequence[str] = ()) -> list[Sheet]:
    """The usual one first."""
    levels = dict.fromkeys([usual_level(rows), *LEVELS])
    return [
        correlation_sheet(rows, level, name, remarks) for level in levels for name in COEFFICIENTS
    ]


def correlation_sheet(
    rows: Sequence[Row], level: str, coefficient: str, remarks: Sequence[str] = ()
) -> Sheet:
    """`remarks` are sentences on the metrics."""
    rows = [row for row in rows if (row["level"], row["coefficient"]) == (level, coefficient)]
    table: dict[str, list[Cell]] = {}
    for row in rows:
        table.setdefault(row["metric"], [row["metric"]]).append(_cell(row))
    return Sheet(
        slug("correlations", level, coefficient),
        f"{COEFFICIENTS[coefficient]}, {level} level: {LEVELS[level]}",
        ["Metric", *dict.fromkeys(row["criterion"] for row in rows)],
        list(table.values()),
        footnote=" ".join([*_caption(rows), *remarks]),
        switches={"Level": level, "Coefficient": coefficient},
    )


def _caption(rows: Sequence[Row]) -> Iterator[str]:
    defined = [row for row in rows if row["value"] is not None]
    yield from _sizes(defined)
    if any(row["ci_low"] is not None for row in rows):
        units = "groups" if any(map(_has_groups, defined)) else "documents"
        yield f"Brackets hold 95% intervals, from a bootstrap over systems and {units}."
    if any(row["p"] is not None for row in rows):
        yield f"* differs from {rows[0]['metric']} in a paired permutation test, p < {ALPHA}."
    for reason in dict.fromkeys(row["reason"] for row in rows if row["value"] is None):
        yield f"Undefined, as {reason}."
    for reason in dict.fromkeys(row["reason"] for row in defined if row["ci_low"] is None):
        yield f"An interval is undefined, as {reason}."


def _sizes(rows: Sequence[Row]) -> Iterator[str]:
    """What the largest of the correlations is over, and then the others, by name."""
    by_size: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: -row["summaries"]):
        by_size.setdefault(_size(row), []).append(row)
    for number, (size, own) in enumerate(by_size.items()):
        yield f"{'; '.join(_cell_names(own, rows))}: over {size}." if number else f"Over {size}."
    if rows and rows[0]["level"] == "summary":
        yield "A document counts only if its summaries differ in both score and rating."


def _cell_names(rows: Sequence[Row], table: Sequence[Row]) -> Iterator[str]:
    """A criterion's name stands for its whole column."""
    for criterion in dict.fromkeys(row["criterion"] for row in rows):
        own, column = ([r for r in each if r["criterion"] == criterion] for each in (rows, table))
        yield criterion if len(own) == len(column) else f"{_names(own)} with {criterion}"


def _size(row: Row) -> str:
    summaries = counted(row["summaries"], "summary", "summaries")
    documents = counted(row["documents"], "document")
    if _has_groups(row):
        documents += f" in {counted(row['groups'], 'group')}"
    return f"{summaries} of {documents}, by {counted(row['systems'], 'system')}"


def _has_groups(row: Row) -> bool:
    return row["groups"] < row["documents"]


def _names(rows: Iterable[Row]) -> str:
    *others, last = (row["metric"] for row in rows)
    return f"{', '.join(others)} and {last}" if others else last


def _cell(row: Row) -> str:
    if row["value"] is None:
        return "undefined"
    ends = "undefined" if row["ci_low"] is None else f"{row['ci_low']:z.2f}, {row['ci_high']:z.2f}"
    return f"{row['value']:z.3f} [{ends}]" + "*" * (row["p"] is not None and row["p"] < ALPHA)


def best_metrics(rows: Sequence[Row]) -> list[tuple[str, str]]:
    """For each criterion, the metric with the strongest relation to it, in plain words."""
    level, found = usual_level(rows), []
    # The global level counts every summary that has a score and a rating.
    scored = {(r["metric"], r["criterion"]): r["summaries"] for r in rows if r["level"] == "global"}
    rows = [row for row in rows if (row["level"], row["coefficient"]) == (level, "spearman")]
    for criterion in dict.fromkeys(row["criterion"] for row in rows):
        own = [row for row in rows if row["criterion"] == criterion and row["value"] is not None]
        if not own:
            continue
        counts = [scored[row["metric"], criterion] for row in own]
        ranked = [r for r, n in zip(own, counts, strict=True) if Coverage(n, max(counts)).is_enough]
        sentences = list(_finding(ranked, rows[0]["metric"]))
        if unranked := [row for row in own if row not in ranked]:
            sentences.append(f"Not ranked, with too few of the summaries: {_names(unranked)}.")
        found.append((criterion, " ".join(sentences)))
    return found


def _finding(rows: Sequence[Row], first: str) -> Iterator[str]:
    """A column may count errors, so a relation's strength is the size of its correlation."""
    rows = sorted(rows, key=lambda row: -abs(row["value"]))
    best = rows[0]
    tied = [row for row in rows if abs(best["value"]) - abs(row["value"]) < 1e-12]
    where = f"at the {best['level']} level"
    if len(tied) > 1:
        values = " and ".join(dict.fromkeys(f"{row['value']:z.3f}" for row in tied))
        claim = "tie for the strongest relation to the ratings"
        yield f"{_names(tied)} {claim}: Spearman {values} {where}."
    else:
        claim = "agrees best with people"
        if best["value"] < 0:
            claim = "has the strongest relation to the ratings, and falls as they rise"
        yield f"{best['metric']} {claim}: Spearman {_cell(best).rstrip('*')} {where}."
        yield from _against_a_rival(best, rows[1:], first)
    for row in rows[len(tied) :]:
        if row["metric"] == "words":
            yield f"Length alone gives {row['value']:z.3f}."


def _against_a_rival(best: Row, others: Sequence[Row], first: str) -> Iterator[str]:
    """Every test is against the first metric. Where that one wins, the next best's test tells."""
    is_first = best["metric"] == first
    rival = next((row for row in others if is_first or row["metric"] == first), None)
    if rival is None:
        return
    name = f"{rival['metric']}, the next best" if is_first else first
    p = rival["p"] if is_first else best["p"]
    if best["value"] * rival["value"] < 0:
        # Two equally strong relations of opposite signs would differ significantly too.
        yield (
            f"{rival['metric']} has {rival['value']:z.3f}. The signs differ, so the test of their "
            "difference is no test of which is stronger."
        )
    elif p is not None:
        is_sure = "significantly" if p < ALPHA else "not significantly"
        relation = "above" if best["value"] > 0 else "stronger than"
        yield f"That is {is_sure} {relation} {name} ({p_value(p)})."
