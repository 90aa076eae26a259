"""The study's findings in plain words."""

from collections.abc import Iterator

from sumlab.core.counts import Measure, Row
from sumlab.report.leaderboards import worded
from sumlab.report.results import Results
from sumlab.sheets.cells import interval_of, mark, p_value, what_it_can_tell

# What is reported, with its task, protocol and reference.
HEADLINES = (
    ("Summaries from the document alone", "summarization", "document", "human"),
    ("Community summaries", "summarization", "with-citances", "community"),
    ("Cited sentences", "linking", "whole-paper", ""),
    ("Facets of gold spans", "facets", "gold-spans", ""),
)


def findings(results: Results) -> Iterator[tuple[str, str]]:
    """Each headline names the system that ranks first on dev documents, not the test set's best."""
    for label, task, protocol, reference in HEADLINES:
        scope = {"protocol": protocol, "reference": reference}
        ranked, chosen = results.ranked(task, None, **scope), results.chosen(task, **scope)
        if best := next((row for row in ranked if row["system"] == chosen or not chosen), None):
            against = _against_baselines(results, best) or _against_others(results, best, ranked)
            yield worded(label, results), _standing(results, best, ranked, chosen) + against
    if scored := [row for row in results.toplines if row["part"] == results.split]:
        yield "Toplines", _toplines(results, scored)


def _standing(results: Results, best: Row, ranked: list[Row], chosen: str) -> str:
    name, measure = best["system"], results.objective(best["task"])
    score = f"{measure.label} {measure.shown(best['value'])} {interval_of(best, measure).text}"
    where = f"{results.place()} ({results.size(best['n'])})"
    if len(ranked) == 1:
        return f"{name} scores {score} {where}."
    if not chosen or results.split == "dev":
        return (
            f"{name} ranks first {where}, with {score}. "
            f"As the best of {len(ranked)} on these documents, its score is optimistic."
        )
    shown = [r for r in ranked if r is best or not results.is_folded(r["task"], r["system"])]
    return (
        f"{name} is chosen, as it ranks first {results.place('dev')}. It scores "
        f"{score} {where}, where it ranks {shown.index(best) + 1} of {len(shown)}."
    )


def _against_baselines(results: Results, best: Row) -> str:
    """The strongest comes first."""
    strongest, measure = results.strongest_baseline([best]), results.objective(best["task"])
    names, sentences = results.baselines([best]), []
    for name in sorted(names, key=lambda name: name != strongest):
        test = results.test(best, name)
        assert test is not None
        role = ", the strongest baseline" if name == strongest and names[1:] else ""
        if best["system"] in results.design.baselines[best["task"]]:
            role = role.replace("strongest", "strongest other")
        sentences.append(_difference(test["difference"], name + role, test, measure))
    return "".join(sentences)


def _against_others(results: Results, best: Row, ranked: list[Row]) -> str:
    """Where the only baseline wins, it has no test of its own. The others have one against it."""
    for row in ranked:
        if test := results.test(row, best["system"]):
            rival = row["system"] + (", the best of the others" if ranked[2:] else "")
            return _difference(-test["difference"], rival, test, results.objective(best["task"]))
    return ""


def _difference(lead: float, rival: str, test: Row, measure: Measure) -> str:
    verdict = "significant" if mark(test) else "not significant"
    text = (
        f" That is {measure.shown(abs(lead))} {'above' if lead >= 0 else 'below'} {rival}, which "
        f"is {verdict} (Holm's {p_value(test['p_holm'])})."
    )
    return text if mark(test) else f"{text} {what_it_can_tell(test, measure)}"


def _toplines(results: Results, toplines: list[Row]) -> str:
    measure, count = results.topline_measure, len(toplines)
    scope = {"split": results.split, "reference": "human", "metric": measure.name}
    (best,) = results.find(system="topline", **scope)
    missed = sum(row["greedy_score"] < row["score"] for row in toplines)
    text = (
        f"The best extracts score {measure.label} {measure.shown(best['value'])} "
        f"({results.split_label()}, {count} documents), and "
        f"{sum(row['proven'] for row in toplines)} are proven best. "
        f"Greedy search misses the optimum on {missed / count:.0%} of documents."
    )
    if capped := sum(row["capped"] for row in toplines):
        text += f" {capped} have more tied optima than are listed."
    return text
