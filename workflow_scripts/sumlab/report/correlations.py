"""Tables of how well metrics agree with people."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from sumlab.core.counts import Row
from sumlab.core.errors import InputError
from sumlab.evaluation.captions import counted
from sumlab.evaluation.comparison import matching
from sumlab.evaluation.coverage import Coverage
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell, p_value
from sumlab.statistics.resampling import ALPHA

if TYPE_CHECKING:  # it needs numba, which the report's conda environment lacks
    from sumlab.judgments.correlating import Correlations

LEVELS = {
    "summary": "among the summaries of each document, averaged",
    "system": "among the systems' means",
    "global": "among all summaries",
}
COEFFICIENTS = {"spearman": "Spearman", "pearson": "Pearson", "kendall": "Kendall's tau-b"}
# For ratings of two values, at the global level alone.
OF_TWO_CLASSES = {"auc": "AUC", "balanced-accuracy": "Balanced accuracy"}
LABELS = COEFFICIENTS | OF_TWO_CLASSES


def usual_level(rows: Sequence[Row]) -> str:
    """With one system, only the global level is defined."""
    has_it = any(row["level"] == "summary" and row["value"] is not None for row in rows)
    return "summary" if has_it else "global"


def shown_first(rows: Sequence[Row], level: str | None, coefficient: str | None) -> tuple[str, str]:
    """The level and the coefficient that the user asked for, or else the usual ones."""
    if coefficient not in OF_TWO_CLASSES:
        return level or usual_level(rows), coefficient or "spearman"
    if level not in (None, "global"):
        raise InputError(f"{coefficient} is over all summaries, so the level {level} cannot apply")
    if not matching(rows, coefficient=coefficient):
        raise InputError(
            f"{coefficient} needs ratings of two values, such as 0 and 1, and no criterion has "
            "them. Where several people rated a summary, its rating is their mean"
        )
    return "global", coefficient


def sheets_asked_for(
    found: "Correlations", level: str | None, coefficient: str | None
) -> list[Sheet]:
    """With no coefficient named, ratings of two values get theirs too."""
    rows, wanted = of_all_summaries(found.rows), [shown_first(found.rows, level, coefficient)]
    if not coefficient and level in (None, "global") and matching(rows, coefficient="auc"):
        wanted += [("global", name) for name in OF_TWO_CLASSES]
    sheets: list[Sheet] = []
    for pair in wanted:
        sheets.append(correlation_sheet(rows, *pair, () if sheets else found.remarks))
        sheets += [sheet_of_slices(found, *pair)] if found.by else []
    return sheets


def of_all_summaries(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.get("slice") is None]


def correlation_sheets(
    rows: Sequence[Row], remarks: Sequence[str] = (), first: tuple[str, str] | None = None
) -> list[Sheet]:
    """`first` is the level and the coefficient that a page opens with."""
    pairs = [(level, name) for level in LEVELS for name in COEFFICIENTS]
    pairs += [("global", name) for name in OF_TWO_CLASSES if matching(rows, coefficient=name)]
    ordered = dict.fromkeys([first or shown_first(rows, None, None), *pairs])
    return [correlation_sheet(rows, level, name, remarks) for level, name in ordered]


def correlation_sheet(
    rows: Sequence[Row], level: str, coefficient: str, remarks: Sequence[str] = ()
) -> Sheet:
    """`remarks` are sentences on the metrics."""
    rows = matching(rows, level=level, coefficient=coefficient)
    table: dict[str, list[Cell]] = {}
    for row in rows:
        table.setdefault(row["metric"], [row["metric"]]).append(_cell(row, rows))
    return Sheet(
        slug("correlations", level, coefficient),
        f"{LABELS[coefficient]}, {level} level: {LEVELS[level]}",
        ["Metric", *dict.fromkeys(row["criterion"] for row in rows)],
        list(table.values()),
        footnote=" ".join(
            [*_sizes([r for r in rows if r["value"] is not None]), *_caption(rows), *remarks]
        ),
        switches={"Level": level, "Coefficient": coefficient},
    )


def sheet_of_slices(found: "Correlations", level: str, coefficient: str) -> Sheet:
    rows = [r for r in matching(found.rows, level=level, coefficient=coefficient) if r["slice"]]
    criteria = list(dict.fromkeys(row["criterion"] for row in rows))
    table: dict[tuple[str, str], dict[str, Row]] = {}
    for row in rows:
        table.setdefault((row["slice"], row["metric"]), {})[row["criterion"]] = row
    cells: list[list[Cell]] = [
        [
            f"{label} ({max(row['summaries'] for row in own.values()):,})",
            metric,
            *(_cell(own[name], rows) if name in own else None for name in criteria),
        ]
        for (label, metric), own in table.items()
    ]
    own_threshold = ["Each value has its own threshold."] * (coefficient == "balanced-accuracy")
    return Sheet(
        slug("correlations", level, coefficient, "by", found.by),
        f"{LABELS[coefficient]} by {found.by}, {level} level",
        [found.by[:1].upper() + found.by[1:], "Metric", *criteria],
        cells,
        footnote=" ".join(
            [
                "Each value has its number of summaries in parentheses.",
                *own_threshold,
                *_caption(rows),
            ]
        ),
        naming_columns=2,
    )


def _caption(rows: Sequence[Row]) -> Iterator[str]:
    defined = [row for row in rows if row["value"] is not None]
    coefficient = rows[0]["coefficient"] if rows else ""
    if coefficient == "auc":
        yield "It is the chance that a summary with the higher rating has the higher score."
    for source in dict.fromkeys(row["threshold_from"] for row in defined if "threshold" in row):
        yield f"The threshold was chosen on {source}."
    if turned := {row["metric"]: row for row in defined if row.get("reversed")}:
        yield f"There, low scores of {_names(turned.values())} went with the higher rating."
    if any(row["ci_low"] is not None for row in rows):
        units = "groups" if any(map(_has_groups, defined)) else "documents"
        units = units if coefficient in OF_TWO_CLASSES else f"systems and {units}"
        yield f"Brackets hold 95% intervals, from a bootstrap over {units}."
    if any(row["p"] is not None for row in rows):
        yield (
            f"{ABOVE} and {BELOW} mark a figure above or below that of {rows[0]['metric']} in a "
            f"paired permutation test, p < {ALPHA}."
        )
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


def _with_interval(row: Row) -> str:
    ends = "undefined" if row["ci_low"] is None else f"{row['ci_low']:z.2f}, {row['ci_high']:z.2f}"
    return f"{row['value']:z.3f} [{ends}]"


def _cell(row: Row, table: Sequence[Row]) -> str:
    """Its test is against the table's first metric."""
    if row["value"] is None:
        return "undefined"
    if row["p"] is None or row["p"] >= ALPHA:
        return _with_interval(row)
    first = next(
        r for r in table if (r["criterion"], r.get("slice")) == (row["criterion"], row.get("slice"))
    )
    return _with_interval(row) + (ABOVE if row["value"] > first["value"] else BELOW)


def best_metrics(
    rows: Sequence[Row], shown: tuple[str, str] | None = None
) -> list[tuple[str, str]]:
    """For each criterion, the metric with the strongest relation to it, in plain words. `shown` is
    the level and the coefficient."""
    (level, coefficient), found = shown or shown_first(rows, None, None), []
    # The global level counts every summary that has a score and a rating.
    scored = {(r["metric"], r["criterion"]): r["summaries"] for r in rows if r["level"] == "global"}
    rows = matching(rows, level=level, coefficient=coefficient)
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


def _relation(row: Row) -> float:
    """How far a figure is above what chance gives."""
    return row["value"] - (0.5 if row["coefficient"] in OF_TWO_CLASSES else 0)


def _strength(row: Row) -> float:
    """A column may count errors, so a relation may be strong the other way round. Balanced accuracy
    has allowed for that already."""
    return _relation(row) if row["coefficient"] == "balanced-accuracy" else abs(_relation(row))


def _finding(rows: Sequence[Row], first: str) -> Iterator[str]:
    rows = sorted(rows, key=lambda row: -_strength(row))
    best, label = rows[0], LABELS[rows[0]["coefficient"]]
    tied = [row for row in rows if _strength(best) - _strength(row) < 1e-12]
    where = f"at the {best['level']} level"
    if len(tied) > 1:
        values = " and ".join(dict.fromkeys(f"{row['value']:z.3f}" for row in tied))
        claim = "tie for the strongest relation to the ratings"
        yield f"{_names(tied)} {claim}: {label} {values} {where}."
    else:
        claim = "agrees best with people"
        if _relation(best) < 0 < _strength(best):
            claim = "has the strongest relation to the ratings, and falls as they rise"
        yield f"{best['metric']} {claim}: {label} {_with_interval(best)} {where}."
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
    if _relation(best) * _relation(rival) < 0 < _strength(rival):
        # Two equally strong relations of opposite signs would differ significantly too.
        yield (
            f"{rival['metric']} has {rival['value']:z.3f}. The signs differ, so the test of their "
            "difference is no test of which is stronger."
        )
    elif p is not None:
        is_sure = "significantly" if p < ALPHA else "not significantly"
        relation = "above" if _relation(best) > 0 else "stronger than"
        yield f"That is {is_sure} {relation} {name} ({p_value(p)})."
