"""The study's findings in plain words."""

from collections.abc import Iterator

from sumlab.core.counts import Measure, Row
from sumlab.evaluation.captions import counted, named, why_no_interval, why_not_ranked
from sumlab.evaluation.ranking import TIE, are_tied, is_ranked, leaders, tied_with
from sumlab.report.leaderboards import worded
from sumlab.report.results import Results
from sumlab.report.sheets.cells import interval_of, mark, p_value, what_it_can_tell

# What is reported, with its task, protocol and reference.
HEADLINES = (
    ("Summaries from the document alone", "summarization", "document", "human"),
    ("Community summaries", "summarization", "with-citances", "community"),
    ("Cited sentences", "linking", "whole-paper", ""),
    ("Facets of gold spans", "facets", "gold-spans", ""),
)


def findings(results: Results) -> Iterator[tuple[str, str]]:
    for label, task, protocol, reference in HEADLINES:
        if text := headline(results, task, protocol=protocol, reference=reference):
            yield worded(label, results), text
    if scored := [row for row in results.toplines if row["part"] == results.split]:
        yield "Toplines", _toplines(results, scored)


def headline(results: Results, task: str, **scope: str) -> str:
    """It names the system that ranks first on dev documents, and then the test set's best."""
    rows, measure = results.ranked(task, None, **scope), results.objective(task)
    on_dev = results.first_on_dev(task, **scope) if results.split == "test" else []
    shown = [
        r for r in rows if r["system"] in on_dev[:1] or not results.is_folded(task, r["system"])
    ]
    ranked = list(filter(is_ranked, shown))
    chosen = next((row for row in ranked if row["system"] in on_dev[:1]), None)
    if chosen is None or len(ranked) == 1:
        return ranking_in_words(results, rows, measure) if rows else ""
    text = _choice(results, chosen, on_dev, ranked) + _tests(results, chosen, ranked, measure)
    best = leaders(ranked)
    if chosen not in best:
        text += f" {_first_place(results, ranked, measure)}"
        were_on_dev = {row["system"] for row in results.ranked(task, None, split="dev", **scope)}
        if absent := [row["system"] for row in best if row["system"] not in were_on_dev]:
            text += f" There is no score {results.place('dev')} to choose {named(absent)} by."
    return text + _caveats(shown, chosen)


def ranking_in_words(results: Results, rows: list[Row], measure: Measure) -> str:
    """Who ranks first of rows that are best first, or why nobody does."""
    ranked = list(filter(is_ranked, rows))
    if not ranked:
        return (
            f"No system is ranked by {measure.label} {results.place()}, as "
            f"{why_not_ranked(rows[0])}."
        )
    return _first_place(results, ranked, measure) + _caveats(rows, ranked[0])


def _first_place(results: Results, ranked: list[Row], measure: Measure) -> str:
    best = leaders(ranked)
    first, where = best[0], _where(results, best[0])
    if len(ranked) == 1:
        text = f"{first['system']} scores {_score(first, measure)} {where}."
        return text + _tests(results, first, ranked, measure)
    if len(best) == 1:
        text = f"{first['system']} ranks first {where}, with {_score(first, measure)}."
        text += _tests(results, first, ranked, measure)
    else:
        names, value = named(row["system"] for row in best), measure.shown(first["value"])
        text = f"{names} tie for first {where}, each with {measure.label} {value}."
        # A baseline may have no test of its own.
        tested = next((row for row in best if results.baselines([row])), first)
        text += _tests(results, tested, ranked, measure, subject=tested["system"])
    if len(best) < len(ranked):
        text += f" As the best of {len(ranked)} on these documents, that score is optimistic."
    return text


def _choice(results: Results, chosen: Row, on_dev: list[str], ranked: list[Row]) -> str:
    reason = f"it ranks first {results.place('dev')}"
    if on_dev[1:]:
        reason = f"its name comes before that of {named(on_dev[1:])}, with which it ties for first "
        reason += results.place("dev")
    tied = tied_with(chosen, ranked)
    rank = f"{ranked.index(tied[0]) + 1} of {len(ranked)}"
    if others := [row["system"] for row in tied if row is not chosen]:
        rank += f", tied with {named(others)}"
    score = _score(chosen, results.objective(chosen["task"]))
    return (
        f"{chosen['system']} is chosen, as {reason}. It scores {score} {_where(results, chosen)}, "
        f"where it ranks {rank}."
    )


def _score(row: Row, measure: Measure) -> str:
    text = f"{measure.label} {measure.shown(row['value'])}"
    return text if why_no_interval(row) else f"{text} {interval_of(row, measure).text}"


def _where(results: Results, row: Row) -> str:
    return f"{results.place()} ({results.size_of(row)})"


def _caveats(rows: list[Row], quoted: Row) -> str:
    text = ""
    if reason := why_no_interval(quoted):
        text += f" Intervals are undefined, as {reason}."
    if unranked := [row["system"] for row in rows if not is_ranked(row)]:
        text += f" Not ranked, with too few of the documents: {named(unranked)}."
    return text


def _tests(
    results: Results, best: Row, ranked: list[Row], measure: Measure, subject: str = "That"
) -> str:
    """Against each baseline, the strongest first."""
    strongest, names = results.strongest_baseline([best]), results.baselines([best])
    by_name = {row["system"]: row for row in ranked}
    peers = [by_name[name] for name in names if name in by_name]
    is_shared = strongest in by_name and len(tied_with(by_name[strongest], peers)) > 1
    sentences = []
    for name in sorted(names, key=lambda name: name != strongest):
        test = results.test(best, name)
        assert test is not None
        role = ""
        if name == strongest and names[1:]:
            other = " other" * (best["system"] in results.design.baselines[best["task"]])
            role = f", the {'joint ' * is_shared}strongest{other} baseline"
        sentences.append(_difference(subject, test["difference"], name + role, test, measure))
    if sentences:
        return "".join(sentences)
    # Where the only baseline wins, it has no test of its own. The others have one against it.
    for row in ranked:
        if test := results.test(row, best["system"]):
            others = [other for other in ranked if other is not best]
            is_alone = others[1:] and not are_tied(others[0], others[1])
            rival = row["system"] + (", the best of the others" if is_alone else "")
            return _difference(subject, -test["difference"], rival, test, measure)
    return ""


def _difference(subject: str, lead: float, rival: str, test: Row, measure: Measure) -> str:
    p = f"(Holm's {p_value(test['p_holm'])})"
    if abs(lead) < TIE:
        text = f" {subject} is level with {rival} {p}."
    else:
        gap = f"{measure.shown(abs(lead))} {'above' if lead > 0 else 'below'}"
        verdict = "significant" if mark(test) else "not significant"
        text = f" {subject} is {gap} {rival}, which is {verdict} {p}."
    return text if mark(test) else f"{text} {what_it_can_tell(test, measure)}"


def _toplines(results: Results, toplines: list[Row]) -> str:
    measure, count = results.topline_measure, len(toplines)
    scope = {"split": results.split, "reference": "human", "metric": measure.name}
    (best,) = results.find(system="topline", **scope)
    missed = sum(row["greedy_score"] < row["score"] for row in toplines)
    text = (
        f"The best extracts score {measure.label} {measure.shown(best['value'])} "
        f"({results.split_label()}, {counted(count, 'document')}), and "
        f"{sum(row['proven'] for row in toplines)} are proven best. "
        f"Greedy search misses the optimum on {missed / count:.0%} of documents."
    )
    if capped := sum(row["capped"] for row in toplines):
        text += f" {capped} have more tied optima than are listed."
    return text
