"""What a report says first: one sentence for each task. The findings have the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from sumlab.core.counts import Measure, Row
from sumlab.evaluation.captions import counted, named
from sumlab.evaluation.ranking import TIE, is_ranked, leaders
from sumlab.report.findings import HEADLINES, ranking_in_words
from sumlab.report.leaderboards import worded
from sumlab.report.positions import position_verdict
from sumlab.report.ratings import rated_measures
from sumlab.report.results import Results
from sumlab.report.sheets.cells import mark, p_value


class Card(NamedTuple):
    label: str
    text: str
    section: str  # the id of the one that has its tables


def cards(results: Results) -> Iterator[Card]:
    for label, task, protocol, reference in HEADLINES:
        if text := verdict(results, task, protocol=protocol, reference=reference):
            yield Card(worded(label, results), text, task)
    for measure in rated_measures(results):
        if text := verdict(results, "summarization", measure):
            yield Card(measure.label, text, "ratings")
    if results.toplines:
        measure = results.topline_measure
        scope = {"split": results.split, "reference": "human", "metric": measure.name}
        for row in results.find(system="topline", **scope):
            best = "best known" if results.unproven_toplines else "best possible"
            text = f"The {best} extracts score {measure.label} {measure.shown(row['value'])}."
            yield Card("Toplines", text, "summarization")
    if text := position_verdict(results):
        yield Card("Position equations", text, "position")


def verdict(results: Results, task: str, measure: Measure | None = None, **scope: str) -> str:
    """Who won and how surely, in one sentence."""
    is_objective, measure = measure is None, measure or results.objective(task)
    rows = results.ranked(task, measure, **scope)
    rows = [row for row in rows if not results.is_folded(task, row["system"])]
    ranked = list(filter(is_ranked, rows))
    if not ranked:
        return ranking_in_words(results, rows, measure) if rows else ""
    best = leaders(ranked)
    names = [row["system"] for row in best]
    place = "tie for first" if best[1:] else "ranks first" if ranked[1:] else "is the only system"
    text = (
        f"{named(names)} {place} {results.place()} ({counted(best[0]['n'], 'document')}), with "
        f"{measure.label} {measure.shown(best[0]['value'])}"
    )
    text += _margin(results, best, ranked, measure)
    # The best of many on the test set is optimistic, unless it was picked beforehand.
    on_dev = results.first_on_dev(task, **scope) if is_objective else []
    if on_dev and on_dev[0] not in names:
        text += f", but {on_dev[0]} was the choice {results.place('dev')}"
    return f"{text}."


def _margin(results: Results, best: list[Row], ranked: list[Row], measure: Measure) -> str:
    """Over the strongest baseline. A baseline that wins is set against the best of the others."""
    tests = [(t["difference"], b, t) for row in best for b, t in _baseline_test(results, row)]
    for row in ranked[len(best) :]:
        if test := results.test(row, best[0]["system"]):
            tests.append((-test["difference"], row["system"], test))
    if not tests:
        return ""
    lead, rival, test = tests[0]
    if abs(lead) < TIE:
        return ""
    gap = f"{measure.shown(abs(lead))} {'above' if lead > 0 else 'below'} {rival}"
    sure = "significant" if mark(test) else "not significant"
    verb = "are" if best[1:] else "is"
    return f", and {verb} {gap}, which is {sure} (Holm's {p_value(test['p_holm'])})"


def _baseline_test(results: Results, row: Row) -> Iterator[tuple[str, Row]]:
    baseline = results.strongest_baseline([row])
    if test := results.test(row, baseline):
        yield baseline, test
