"""What must be said under a table of scores. Each sentence is made from the table's own rows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from sumlab.core.counts import CUT, Measure, Row
from sumlab.core.tallies import field_of
from sumlab.evaluation.coverage import coverage_in
from sumlab.evaluation.ranking import is_ranked
from sumlab.statistics.resampling import FEWEST_UNITS

# By the rule for sentence breaks.
ROUGE_L = {
    "detect": "is summary-level, over detected sentences, like rouge-score's rougeLsum",
    "lines": "is summary-level, over lines, like rouge-score's rougeLsum",
    "none": "is over whole texts, like rouge-score's rougeL",
}
WAS_CUT = "a text was longer than the model reads, and was cut"
MOST_NAMED = 6


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def named(names: Iterable[str]) -> str:
    """As in `a, b and c`. Of a long list, the rest are counted."""
    shown = list(names)
    if len(shown) > MOST_NAMED + 1:
        shown[MOST_NAMED:] = [f"{len(shown) - MOST_NAMED} other systems"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def groups_of(row: Row) -> int | None:
    """How many groups a score's documents fall in. None where each stands alone."""
    return int(field) if (field := field_of(row["signature"], "groups")) else None


def in_groups(row: Row) -> str:
    """To follow the number of a score's documents."""
    return f" in {counted(groups, 'group')}" if (groups := groups_of(row)) else ""


def size_of(row: Row) -> str:
    return counted(row["n"], "document") + in_groups(row)


def fullest(rows: Iterable[Row]) -> Row:
    """The row whose size a caption gives for the whole table. The others are exceptions to it."""
    return max(rows, key=lambda row: row["n"])


def why_no_interval(row: Row) -> str:
    if row["ci_low"] is not None:
        return ""
    units = "groups" if groups_of(row) else "documents"
    return f"there are fewer than the {FEWEST_UNITS} {units} that a 95% interval needs"


def why_not_ranked(row: Row) -> str:
    coverage = coverage_in(row["signature"])
    if coverage is None or coverage.is_enough:
        return ""
    total = counted(coverage.total, "document")
    return f"the systems have only {coverage.shared:,} of {total} in common"


def footnote(
    scores: Sequence[Row], measures: Sequence[Measure], with_intervals: Sequence[Measure] = ()
) -> str:
    """For a table of one corpus, which by default has an interval for every measure.

    `scores` are all rows of the table's systems: those of other measures too.
    """
    sentences = [
        f"Over {size_of(fullest(scores))}.",
        *exceptions(scores, measures),
        *undefined_intervals(scores, with_intervals or measures),
        which_rouge_l(scores, measures),
    ]
    return " ".join(filter(None, sentences))


def exceptions(scores: Sequence[Row], measures: Sequence[Measure]) -> list[str]:
    """A sentence wherever a measure is not over the whole of the fullest score's documents."""
    systems, usual = list(dict.fromkeys(row["system"] for row in scores)), size_of(fullest(scores))
    # Measures of which the same is true share a sentence.
    labels: dict[str, list[str]] = {}
    for measure in measures:
        rows = [row for row in scores if row["metric"] == measure.name]
        for remark in (*_documents(rows, systems, usual), *_cut(measure, scores)):
            labels.setdefault(remark, []).append(measure.label)
    return [f"{', '.join(names)}: {remark}." for remark, names in labels.items()]


def undefined_intervals(scores: Sequence[Row], measures: Sequence[Measure]) -> list[str]:
    names = {measure.name for measure in measures if measure.tested}
    reasons = {why_no_interval(row) for row in scores if row["metric"] in names} - {""}
    return [f"Where an interval is undefined, {reason}." for reason in sorted(reasons)]


def which_rouge_l(scores: Sequence[Row], measures: Sequence[Measure]) -> str:
    names = {measure.name for measure in measures}
    return rouge_l_among((r["metric"], r["signature"]) for r in scores if r["metric"] in names)


def rouge_l_among(figures: Iterable[tuple[str, str]]) -> str:
    """Two figures go by that name, and they can be ten points apart. Each of `figures` is a
    measure's name with a signature."""
    signatures = {signature for name, signature in figures if name.startswith("rougeL")}
    rules = {field_of(signature, "breaks").partition("#")[0] for signature in signatures}
    meanings = [meaning for rule, meaning in ROUGE_L.items() if rule in rules]
    return f"ROUGE-L {', or '.join(meanings)}." if meanings else ""


def cuts_of(measure: str) -> str:
    """The name of the figure that says which summaries were cut for this measure."""
    return measure.removesuffix("_f1").removesuffix("_precision").removesuffix("_recall") + CUT


def once_or_by_corpus(sentences: Mapping[str, str]) -> list[str]:
    """A sentence that holds for every corpus is said once. Otherwise each corpus is named."""
    said = {name: sentence for name, sentence in sentences.items() if sentence}
    if len(set(said.values())) == 1:
        return list(said.values())[:1]
    return [f"On {name}, {sentence}" for name, sentence in said.items()]


def _documents(rows: Sequence[Row], systems: Sequence[str], usual: str) -> Iterator[str]:
    unranked = [row for row in rows if not is_ranked(row)]
    if unranked and len(unranked) == len(rows):
        worst = min(unranked, key=lambda row: coverage_in(row["signature"]) or ())
        yield f"not ranked or tested, as {why_not_ranked(worst)}"
    elif unranked:
        names = named(row["system"] for row in unranked)
        yield f"not ranked or tested for {names}, with too few of the documents"
    sizes = set(map(size_of, rows))
    if len(sizes) > 1 or unranked:
        yield f"over {_by_system(rows, size_of)}"
    elif any(coverage_in(row["signature"]) for row in rows):
        yield f"over {sizes.pop()}, which all systems have"
    elif sizes - {usual}:
        yield f"over {sizes.pop()}"
    present = {row["system"] for row in rows}
    if lacking := [name for name in systems if name not in present]:
        yield f"no figure for {named(lacking)}"


def _by_system(rows: Iterable[Row], amount: Callable[[Row], str]) -> str:
    """As in `2 documents for a; 8 documents for b and c`."""
    systems: dict[str, list[str]] = {}
    for row in rows:
        systems.setdefault(amount(row), []).append(row["system"])
    return "; ".join(f"{text} for {named(names)}" for text, names in systems.items())


def _cut(measure: Measure, scores: Sequence[Row]) -> Iterator[str]:
    """The mean over a system's seeds is a share of all its seeds' summaries."""
    rows = [row for row in scores if row["metric"] == cuts_of(measure.name)]

    def share(row: Row) -> str:
        summaries = row["n"] * row["seeds"]
        return (
            f"{round(row['value'] * summaries):,} of {counted(summaries, 'summary', 'summaries')}"
        )

    if cut := [row for row in rows if row["value"]]:
        yield f"{WAS_CUT}, in {_by_system(cut, share)}"
