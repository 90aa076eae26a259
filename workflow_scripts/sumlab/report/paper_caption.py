"""The title and the caption of the table for a paper. A study knows more than its figures say."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sumlab.core.counts import Measure, Row
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import MAIN, Comparison, matching
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.metrics.words import LENGTH
from sumlab.report.leaderboards import TASKS, published_note, worded
from sumlab.report.ratings import about_the_raters, rated_measures
from sumlab.report.results import Results
from sumlab.report.sheets.cells import ABOVE, BELOW
from sumlab.statistics.resampling import ALPHA

TOPLINE = "topline"


def title(corpora: Mapping[str, Comparison], task: str) -> str:
    """Only a study knows what its systems were given."""
    studies = _studies(corpora)
    return (
        worded(f"{TASKS[task]}, {PROTOCOLS[MAIN[task][0]]}", *studies) if studies else TASKS[task]
    )


def caption(
    corpora: Mapping[str, Comparison],
    task: str,
    rows: Sequence[str],
    measures: Mapping[str, Sequence[Measure]],
    most_bold: int,
    with_intervals: bool,
) -> str:
    """`measures` are by corpus. `most_bold` counts the bold figures of the column with most."""
    scores = {name: _scores(each, task, rows) for name, each in corpora.items()}
    scores = {name: own for name, own in scores.items() if own}
    all_measures = [measure for own in measures.values() for measure in own]
    sentences = [
        sentence
        for name, own in scores.items()
        for sentence in _about_a_corpus(name, corpora[name], own, measures[name])
    ]
    if any(m.label.startswith("ROUGE-") and m.name.endswith("_f1") for m in all_measures):
        sentences.append("R is ROUGE F1, in points.")
    elif any(measure.scale > 1 for measure in all_measures):
        sentences.append("Precision, recall and F1 are in points.")
    rouge_l = {name: captions.which_rouge_l(own, measures[name]) for name, own in scores.items()}
    sentences += captions.once_or_by_corpus(rouge_l)
    if most_bold > 1:
        sentences.append("The best system is in bold, and so is any that ties with it as printed.")
    elif most_bold:
        sentences.append("The best system is in bold.")
    if any(each.baseline_for(task, m) for name, each in corpora.items() for m in measures[name]):
        sentences.append(
            f"{ABOVE} and {BELOW} mark a figure significantly above or below that baseline's "
            f"(paired randomization test, Holm's p < {ALPHA})."
        )
    if any(each.folded_grids and each.split == "dev" for each in corpora.values()):
        sentences.append("A grid's row is its best on these same documents, and is optimistic.")
    all_scores = [row for own in scores.values() for row in own]
    if matching(all_scores, protocol=TOPLINE, system=TOPLINE):
        sentences.append(_about_the_topline(_studies(corpora)))
    papers = [paper for each in corpora.values() for paper in published_in(each, task)]
    sentences += filter(None, [published_note(papers).strip()])
    if with_intervals:
        sentences.append("Brackets hold 95% bootstrap intervals.")
        sentences += captions.undefined_intervals(all_scores, all_measures)
    return " ".join(sentences)


def published_in(comparison: Comparison, task: str) -> Sequence[Row]:
    is_their_table = (task, comparison.split) == ("summarization", "test")
    return comparison.design.published if is_their_table else []


def _studies(corpora: Mapping[str, Comparison]) -> list[Results]:
    return [each for each in corpora.values() if isinstance(each, Results)]


def _scores(comparison: Comparison, task: str, rows: Sequence[str]) -> list[Row]:
    """Those of the table's systems on this corpus, on every measure."""
    found = [*comparison.table_of(task), *comparison.set_apart(task)]
    found += comparison.table_of(task, protocol=TOPLINE)
    return comparison.beside(row for row in found if row["system"] in rows)


def _about_a_corpus(
    name: str, comparison: Comparison, scores: list[Row], measures: Sequence[Measure]
) -> Iterator[str]:
    task = scores[0]["task"]
    baselines = {m: baseline for m in measures if (baseline := comparison.baseline_for(task, m))}
    usual = next(iter(baselines.values()), "")
    against = f", tested against {usual}" if usual else ""
    if isinstance(comparison, Results):
        yield f"{name}: {', '.join(_facts_of_a_study(comparison, scores))}{against}."
    else:
        yield f"Over {captions.size_of(captions.fullest(scores))}{against}."
        for seeds, systems in _systems_by("seeds", scores).items():
            if seeds > 1:
                verb = "are each" if systems[1:] else "is"
                yield f"{captions.named(systems)} {verb} the mean over {seeds} seeds."
    yield from captions.exceptions(scores, measures)
    for measure, baseline in baselines.items():
        if baseline != usual:
            yield f"{measure.label} is tested against {baseline}."
    if isinstance(comparison, Results):
        for measure in rated_measures(comparison):
            if measure in measures and (rated := matching(scores, metric=measure.name)):
                yield about_the_raters(comparison, measure, rated)
    for protocol, systems in _systems_by("protocol", comparison.set_apart(task)).items():
        yield f"Not ranked with the others: {', '.join(systems)} ({PROTOCOLS[protocol]})."


def _systems_by(column: str, rows: Iterable[Row]) -> dict[Any, list[str]]:
    groups: dict[Any, list[str]] = {}
    for system, value in {row["system"]: row[column] for row in rows}.items():
        groups.setdefault(value, []).append(system)
    return groups


def _facts_of_a_study(results: Results, scores: list[Row]) -> Iterator[str]:
    yield results.split_label()
    yield results.size_of(captions.fullest(scores))
    if scores[0]["task"] != "summarization":
        return
    yield budget_in_words(results, scores)
    if results.unproven_toplines:
        yield f"{results.unproven_toplines} of the toplines not proven best"


def budget_in_words(results: Results, scores: Sequence[Row]) -> str:
    """Imported summaries need not keep to the budget."""
    longer = [
        f"{row['system']} averages {row['value']:.0f}"
        for row in matching(scores, metric=LENGTH.name)
        if row["value"] > results.budget.words
    ]
    return f"a budget of {results.budget}" + (f" ({'; '.join(longer)})" if longer else "")


def _about_the_topline(studies: Sequence[Results]) -> str:
    goals = sorted({each.topline_measure.label for each in studies if each.config["topline"]})
    goal = f"the best {' or '.join(goals)}" if goals else "the best score on one measure"
    return (
        f"The topline is each document's extract with {goal}, and need not be the best on the "
        "others."
    )
