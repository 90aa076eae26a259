"""The table for a paper: figures in points, the best in bold, and a caption that explains it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sumlab.core.counts import Measure, Row
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import MAIN, matching
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.evaluation.ranking import by_mean_rank, is_ranked
from sumlab.metrics.words import LENGTH
from sumlab.report.leaderboards import TASKS, published_note, worded
from sumlab.report.ratings import about_the_raters, rated_measures
from sumlab.report.results import Described
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell, Interval, Number
from sumlab.statistics.resampling import ALPHA

USUAL = {
    "summarization": ("rouge1_f1", "rouge2_f1", "rougeL_f1"),
    "linking": ("sentence_precision", "sentence_recall", "sentence_f1"),
    "facets": ("facet_macro_f1", "facet_f1"),
}
TOPLINE = "topline"
Corpora = Mapping[str, Described]


class Column(NamedTuple):
    corpus: str
    heading: str
    measure: Measure
    cells: Mapping[str, Cell]  # by the row's name


def paper_sheet(corpora: Corpora, task: str, is_part: bool = False) -> Sheet | None:
    """With several corpora, each has a group of columns. `is_part` is for one of them alone."""
    corpora = {name: r for name, r in corpora.items() if r.ranked(task)}
    if not corpora:
        return None
    columns = [
        Column(name, _heading(measure), measure, _cells(results, task, measure))
        for name, results in corpora.items()
        for measure in _measures(results, task, with_length=len(corpora) == 1)
    ]
    return _sheet("paper", corpora, task, columns, is_part)


def interval_sheet(results: Described, task: str) -> Sheet | None:
    """The paper table of one corpus, with an interval beside each figure that is tested."""
    if not results.ranked(task):
        return None
    name, columns = results.record["corpus"]["name"], []
    for measure in _measures(results, task, with_length=False):
        if measure.tested:
            heading = _heading(measure)
            columns += [
                Column(name, heading, measure, _cells(results, task, measure)),
                Column(name, f"{heading} interval", measure, _intervals(results, task, measure)),
            ]
    sheet = _sheet("intervals", {name: results}, task, columns, results.is_one_of_several)
    scores = _scores(results, task, [str(row[0]) for row in sheet.rows])
    undefined = captions.undefined_intervals(scores, [column.measure for column in columns])
    sentences = [sheet.note, "Brackets hold 95% bootstrap intervals.", *undefined]
    return replace(sheet, note=" ".join(sentences))


def _sheet(kind: str, corpora: Corpora, task: str, columns: list[Column], is_part: bool) -> Sheet:
    blocks = [_systems(corpora, task), *_bounds(corpora, task)]
    names = [name for block in blocks for name in block]
    return Sheet(
        f"{kind}-{task}",
        worded(f"{TASKS[task]}, {PROTOCOLS[MAIN[task][0]]}", *corpora.values()),
        ["System", *(column.heading for column in columns)],
        [[name, *(column.cells.get(name) for column in columns)] for name in names],
        _caption(corpora, task, blocks, columns),
        groups=["", *(column.corpus for column in columns)] if len(corpora) > 1 else None,
        ruled={names.index(block[0]) for block in blocks[1:] if block},
        has_caption=True,
        label=f"{kind}-{task}-{slug(*corpora)}" if is_part else "",
    )


def _heading(measure: Measure) -> str:
    return measure.label.replace("ROUGE-", "R-")


def _measures(results: Described, task: str, with_length: bool) -> list[Measure]:
    names = [*USUAL[task], results.objective(task).name]
    if task == "summarization":
        if not results.find(task=task, metric=names[0]):  # the corpus has no references
            names = names[-1:]
        names += [measure.name for measure in rated_measures(results)]
        if with_length:
            names.append(LENGTH.name)
        names = results.config["table"]["measures"] or names
    return [results.measure(task, name) for name in dict.fromkeys(names)]


def _systems(corpora: Corpora, task: str) -> list[str]:
    """As asked, or best first."""
    if asked := _asked(next(iter(corpora.values())), task):
        scored = {
            row["system"] for r in corpora.values() for row in r.find(task=task, split=r.split)
        }
        return [name for name in asked if name in scored]
    ordered = by_mean_rank(results.shown(task) for results in corpora.values())
    # One that lacks the objective still has the other measures.
    others = [
        row["system"]
        for results in corpora.values()
        for row in results.table_of(task)
        if not results.is_folded(task, row["system"])
    ]
    return list(dict.fromkeys([*ordered, *others]))


def _scores(results: Described, task: str, names: list[str]) -> list[Row]:
    """All rows of the table's systems on this corpus."""
    rows = results.find(task=task, split=results.split, reference=MAIN[task][1])
    protocols = {MAIN[task][0], TOPLINE}
    return results.beside(
        row
        for row in rows
        if row["system"] in names
        and (row["protocol"] in protocols or row["system"] in _asked(results, task))
    )


def _asked(results: Described, task: str) -> list[str]:
    return results.config["table"]["systems"] if task == "summarization" else []


def _given_more(results: Described, task: str, measure: Measure) -> list[Row]:
    """Of the systems asked for, those that were given more than the main table's."""
    protocol, reference = MAIN[task]
    rows = results.find(task=task, split=results.split, reference=reference, metric=measure.name)
    asked = _asked(results, task)
    return [row for row in rows if row["system"] in asked and row["protocol"] != protocol]


def _bounds(corpora: Corpora, task: str) -> list[list[str]]:
    """The published rows, and the topline's."""
    papers = [paper for results in corpora.values() for paper in _published(results, task)]
    published = list(dict.fromkeys(map(_label, papers)))
    has_topline = any(results.find(task=task, system=TOPLINE) for results in corpora.values())
    return [published, [TOPLINE] if has_topline else []]


def _published(results: Described, task: str) -> list[Row]:
    return results.config["published"] if (task, results.split) == ("summarization", "test") else []


def _label(paper: Row) -> str:
    return f"{paper['name']} (published)"


def _cells(results: Described, task: str, measure: Measure) -> dict[str, Cell]:
    """By the row's name."""
    asked = _asked(results, task)
    ranked = results.shown(task, measure)
    if asked:
        ranked = [row for row in results.ranked(task, measure) if row["system"] in asked]
    scope = {"task": task, "split": results.split, "reference": MAIN[task][1]}
    others = {_label(paper): paper.get(measure.name) for paper in _published(results, task)}
    for row in results.find(system=TOPLINE, metric=measure.name, **scope):
        others[TOPLINE] = row["value"]
    no_mark = "" if measure.tested else None
    cells: dict[str, Cell] = {
        name: _points(value, measure)._replace(mark=no_mark)
        for name, value in others.items()
        if value is not None
    }
    baseline = _baseline(results, task, measure)
    contenders = list(filter(is_ranked, ranked))
    best = _points(contenders[0]["value"], measure).text if contenders[1:] else None
    for row in ranked + _given_more(results, task, measure):
        cell = _points(row["value"], measure)
        if measure.tested:
            is_best = cell.text == best and row in contenders
            cell = cell._replace(mark=results.mark(row, baseline), is_best=is_best)
        cells[row["system"]] = cell
    return cells


def _baseline(results: Described, task: str, measure: Measure) -> str:
    """The table's own, unless that lacks this measure or the objective cannot be ranked."""
    rows, usual = results.ranked(task, measure), results.main_baseline(task)
    return usual if usual in results.baselines(rows) else results.strongest_baseline(rows)


def _points(value: float, measure: Measure) -> Number:
    """In its CSV file too."""
    return Number(round(100 * value, 10), 1) if measure.scale > 1 else Number(value, measure.digits)


def _intervals(results: Described, task: str, measure: Measure) -> dict[str, Cell]:
    scope = {"split": results.split, "reference": MAIN[task][1], "metric": measure.name}
    return {row["system"]: _interval(row, measure) for row in results.find(task=task, **scope)}


def _interval(row: Row, measure: Measure) -> Interval:
    if row["ci_low"] is None:
        return Interval(None, None, measure.digits)
    low, high = (_points(row[end], measure) for end in ("ci_low", "ci_high"))
    return Interval(low.value, high.value, low.digits)


def _caption(corpora: Corpora, task: str, blocks: list[list[str]], columns: list[Column]) -> str:
    names = [name for block in blocks for name in block]
    measures = [column.measure for column in columns]
    sentences, rouge_l = [], {}
    for name, results in corpora.items():
        own = list(dict.fromkeys(column.measure for column in columns if column.corpus == name))
        if scores := _scores(results, task, names):
            sentences += _about_a_corpus(name, results, scores, own, blocks[0])
            rouge_l[name] = captions.which_rouge_l(scores, own)
    if any(
        measure.label.startswith("ROUGE-") and measure.name.endswith("_f1") for measure in measures
    ):
        sentences.append("R is ROUGE F1, in points.")
    elif any(measure.scale > 1 for measure in measures):
        sentences.append("Precision, recall and F1 are in points.")
    sentences += captions.once_or_by_corpus(rouge_l)
    bold = [
        sum(isinstance(c, Number) and c.is_best for c in each.cells.values()) for each in columns
    ]
    if max(bold, default=0) > 1:
        sentences.append("The best system is in bold, and so is any that ties with it as printed.")
    elif any(bold):
        sentences.append("The best system is in bold.")
    if any(_baseline(corpora[column.corpus], task, column.measure) for column in columns):
        sentences.append(
            f"{ABOVE} and {BELOW} mark a figure significantly above or below that baseline's "
            f"(paired randomization test, Holm's p < {ALPHA})."
        )
    if any(results.folded_grids and results.split == "dev" for results in corpora.values()):
        sentences.append("A grid's row is its best on these same documents, and is optimistic.")
    if TOPLINE in blocks[-1]:
        goals = {r.topline_measure.label for r in corpora.values() if r.config["topline"]}
        sentences.append(
            f"The topline is each document's extract with the best {' or '.join(sorted(goals))}, "
            "and need not be the best on the others."
        )
    papers = [paper for results in corpora.values() for paper in _published(results, task)]
    return " ".join(sentences) + published_note(papers)


def _about_a_corpus(
    name: str, results: Described, scores: list[Row], measures: list[Measure], systems: list[str]
) -> list[str]:
    task = scores[0]["task"]
    facts = [results.split_label(), results.size_of(captions.fullest(scores))]
    if task == "summarization":
        facts += _summary_facts(results, systems)
    baselines = {m: baseline for m in measures if (baseline := _baseline(results, task, m))}
    usual = next(iter(baselines.values()), "")
    if usual:
        facts.append(f"tested against {usual}")
    sentences = [f"{name}: {', '.join(facts)}.", *captions.exceptions(scores, measures)]
    sentences += [
        f"{measure.label} is tested against {baseline}."
        for measure, baseline in baselines.items()
        if baseline != usual
    ]
    for measure in (each for each in rated_measures(results) if each in measures):
        if rated := matching(scores, metric=measure.name):
            sentences.append(about_the_raters(results, measure, rated))
    for row in _given_more(results, task, LENGTH):
        sentences.append(
            f"Not ranked with the others: {row['system']} ({PROTOCOLS[row['protocol']]})."
        )
    return sentences


def _summary_facts(results: Described, systems: list[str]) -> list[str]:
    """Imported summaries need not keep to the budget."""
    task = "summarization"
    lengths = results.ranked(task, LENGTH) + _given_more(results, task, LENGTH)
    longer = [
        f"{row['system']} averages {row['value']:.0f}"
        for row in lengths
        if row["system"] in systems and row["value"] > results.budget.words
    ]
    facts = [f"a budget of {results.budget}" + (f" ({'; '.join(longer)})" if longer else "")]
    if results.unproven_toplines:
        facts.append(f"{results.unproven_toplines} of the toplines not proven best")
    return facts
