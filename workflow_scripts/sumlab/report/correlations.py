"""Tables of how well metrics agree with people."""

from collections.abc import Sequence

from sumlab.core.counts import Row
from sumlab.sheets import Sheet, slug
from sumlab.sheets.cells import Cell, p_value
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


def correlation_sheets(rows: Sequence[Row]) -> list[Sheet]:
    """The usual one first."""
    levels = dict.fromkeys([usual_level(rows), *LEVELS])
    return [correlation_sheet(rows, level, name) for level in levels for name in COEFFICIENTS]


def correlation_sheet(rows: Sequence[Row], level: str, coefficient: str) -> Sheet:
    rows = [row for row in rows if (row["level"], row["coefficient"]) == (level, coefficient)]
    table: dict[str, list[Cell]] = {}
    for row in rows:
        table.setdefault(row["metric"], [row["metric"]]).append(_cell(row))
    note = "Brackets hold 95% intervals, from a bootstrap over systems and documents."
    if any(row["p"] is not None for row in rows):
        note += f" * differs from {rows[0]['metric']} in a paired permutation test, p < {ALPHA}."
    for reason in dict.fromkeys(row["reason"] for row in rows if row["value"] is None):
        note += f" Undefined, as {reason}."
    return Sheet(
        slug("correlations", level, coefficient),
        f"{COEFFICIENTS[coefficient]}, {level} level: {LEVELS[level]}",
        ["Metric", *dict.fromkeys(row["criterion"] for row in rows)],
        list(table.values()),
        note,
        switches={"Level": level, "Coefficient": coefficient},
    )


def _cell(row: Row) -> str:
    if row["value"] is None:
        return "undefined"
    interval = "" if row["ci_low"] is None else f" [{row['ci_low']:z.2f}, {row['ci_high']:z.2f}]"
    return f"{row['value']:z.3f}{interval}" + "*" * (row["p"] is not None and row["p"] < ALPHA)


def best_metrics(rows: Sequence[Row]) -> list[tuple[str, str]]:
    """For each criterion, in plain words."""
    level, found = usual_level(rows), []
    rows = [row for row in rows if (row["level"], row["coefficient"]) == (level, "spearman")]
    for criterion in dict.fromkeys(row["criterion"] for row in rows):
        own = [row for row in rows if row["criterion"] == criterion and row["value"] is not None]
        if best := max(own, key=lambda row: row["value"], default=None):
            text = f"{best['metric']} agrees best with people: Spearman "
            text += f"{_cell(best).rstrip('*')} at the {level} level."
            text += _against_a_rival(best, own, rows[0]["metric"])
            for row in own:
                if row["metric"] == "words" and row is not best:
                    text += f" Length alone gives {row['value']:z.3f}."
            found.append((criterion, text))
    return found


def _against_a_rival(best: Row, rows: Sequence[Row], first: str) -> str:
    """Every test is against the first metric. Where that one wins, the next best's test tells."""
    rival, p = first, best["p"]
    if best["metric"] == first and (others := [row for row in rows if row is not best]):
        second = max(others, key=lambda row: row["value"])
        rival, p = f"{second['metric']}, the next best", second["p"]
    if p is None:
        return ""
    is_sure = "significantly" if p < ALPHA else "not significantly"
    return f" That is {is_sure} above {rival} ({p_value(p)})."
