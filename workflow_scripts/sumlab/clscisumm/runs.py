"""A run in the shared task's format, scored against a gold folder in either profile."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sumlab.clscisumm import official
from sumlab.clscisumm.citance_files import Citance, read_citances
from sumlab.clscisumm.links import linked_facet_counts, span_counts
from sumlab.clscisumm.measures import SUMMARY_WORDS
from sumlab.clscisumm.task_files import GoldFile, gold_files, run_files
from sumlab.core.counts import Count
from sumlab.core.documents import Case, Link
from sumlab.core.errors import InputError, listed, warn
from sumlab.reading.contents import Repairs
from sumlab.reading.mixed_encodings import read_repaired
from sumlab.reading.papers.scisumm_xml import without_markup
from sumlab.text.language import first_words, length
from sumlab.text.rouge import Rouge
from sumlab.text.tokens import Tokenizer

TaskCounts = Iterator[tuple[str, Count]]


def default_profile(run: Path, gold: Path, with_summaries: bool) -> str:
    """The official one, unless it would score the run only on the papers that the run chose."""
    for task in ("Task1", "Task2") if with_summaries else ("Task1",):
        papers = sorted({file.paper for file in gold_files(gold, task)})
        missing = [paper for paper in papers if not run_files(run, task, paper)]
        if 0 < len(missing) < len(papers):
            raise InputError(
                f"{run}: has no {task} file for {len(missing)} of {len(papers)} papers "
                f"({listed(missing)}). Choose --profile corrected, which counts them as misses, "
                "or --profile official, which skips them as the shared task's scorer does"
            )
    return "official"


def score_run(
    run: Path,
    gold: Path,
    profile: str,
    stopwords: frozenset[str] | None,
    papers: list[str] | None = None,
) -> TaskCounts:
    """Counts by task. Without the stop list there is no ROUGE."""
    golds = {
        task: [file for file in gold_files(gold, task) if papers is None or file.paper in papers]
        for task in ("Task1", "Task2")
    }
    if not any(golds.values()):
        raise InputError(f"{gold}: found no gold file in Task1/ or Task2/")
    files = {task: _system_files(run, task, golds[task]) for task in golds}
    if not any(files.values()):
        raise InputError(f"{run}: found no file for any gold paper in Task1/ or Task2/")
    tokenizer = None if stopwords is None else Tokenizer(stem=True, stopwords=stopwords)
    task1, task2 = {
        "official": (_official_task1, _official_task2),
        "corrected": (_corrected_task1, _corrected_task2),
    }[profile]
    if files["Task1"]:
        yield from task1(golds["Task1"], files["Task1"], tokenizer)
    if files["Task2"] and tokenizer:
        yield from (("summarization", c) for c in task2(golds["Task2"], files["Task2"], tokenizer))


def _system_files(run: Path, task: str, golds: list[GoldFile]) -> dict[str, Path]:
    found = {paper: run_files(run, task, paper) for paper in sorted({g.paper for g in golds})}
    for paper, paths in found.items():
        if len(paths) > 1:
            raise InputError(f"{paths[0]} and {paths[1].name} are both for {paper}; keep one")
        if not paths and any(found.values()):
            warn(f"{run}: no {task} file for {paper}")
    return {paper: paths[0] for paper, paths in found.items() if paths}


def _official_task1(
    golds: list[GoldFile], files: dict[str, Path], tokenizer: Tokenizer | None
) -> TaskCounts:
    answers = {paper: official.read_answers(path) for paper, path in files.items()}
    for gold in golds:
        if gold.paper in answers:
            sides = gold, official.read_answers(gold.path), answers[gold.paper]
            yield from official.task1_counts(*sides)
            if tokenizer:
                yield from (("linking", c) for c in official.task1_rouge_counts(*sides, tokenizer))


def _official_task2(
    golds: list[GoldFile], files: dict[str, Path], tokenizer: Tokenizer
) -> Iterator[Count]:
    ordered = sorted(golds, key=lambda gold: (gold.paper, gold.kind))
    for (paper, _), group in groupby(ordered, key=lambda gold: (gold.paper, gold.kind)):
        if paper in files:
            yield from official.task2_counts(list(group), files[paper], tokenizer)


def _corrected_task1(
    golds: list[GoldFile], files: dict[str, Path], tokenizer: Tokenizer | None
) -> TaskCounts:
    for paper, group in groupby(golds, key=lambda gold: gold.paper):
        truths = [(g.annotator, c) for g in group for c in read_citances(g.path, Repairs())]
        answers = read_citances(files[paper], Repairs()) if paper in files else []
        queries = [citance.query for _, citance in truths]
        known = {query.id for query in queries}
        by_number = {(query.citing_id, query.number): query.id for query in queries}
        numbers: dict[str, int] = {}
        gold = [_link(citance, citance.query.id, numbers, name) for name, citance in truths]
        found, texts = [], dict.fromkeys(known, "")
        for citance in answers:
            query = citance.query
            # A run that rewrote or left out a citance's text is matched by its number.
            name = query.id if query.id in known else by_number.get((query.citing_id, query.number))
            taken = name != query.id and any(other.query.id == name for other in answers)
            if name is None or taken:
                warn(f"{files[paper]}, {citance.place}: not a gold citance")
            else:
                found.append(_link(citance, name, numbers))
                texts[name] = citance.cited_text
        yield from (("linking", count) for count in span_counts(paper, gold, found))
        yield from (("facets", count) for count in linked_facet_counts(paper, gold, found))
        if tokenizer:
            yield from (("linking", c) for c in _span_rouge(paper, truths, texts, tokenizer))


def _span_rouge(
    paper: str, truths: list[tuple[str, Citance]], texts: dict[str, str], tokenizer: Tokenizer
) -> Iterator[Count]:
    """The true ROUGE-SU4 of each cited text."""
    counter = Rouge(tokenizer, metrics=("rougeSU4",))
    cases = [
        Case(f"{truth.query.id}/{annotator}", texts[truth.query.id], [truth.cited_text])
        for annotator, truth in truths
        if truth.sids and any(character.isalnum() for character in truth.cited_text)
    ]
    for case, ((hits, ours, theirs),) in zip(cases, counter.counts(cases).tolist(), strict=True):
        yield Count("rougeSU4", "mean", paper, case.id, hits, ours, theirs, "", counter.signature)


def _link(citance: Citance, query_id: str, numbers: dict[str, int], annotator: str = "") -> Link:
    sentences = tuple(numbers.setdefault(sid, len(numbers)) for sid in citance.sids)
    return Link(query_id, sentences, citance.facets, annotator)


def _corrected_task2(
    golds: list[GoldFile], files: dict[str, Path], tokenizer: Tokenizer
) -> Iterator[Count]:
    references: dict[tuple[str, str], list[str]] = {}
    for gold in golds:
        if text := without_markup(read_repaired(gold.path)):
            references.setdefault((gold.paper, gold.kind), []).append(text)
    summaries = {
        paper: first_words(without_markup(read_repaired(path)), SUMMARY_WORDS)
        for paper, path in files.items()
    }
    counter = Rouge(tokenizer)
    signature = f"{counter.signature}|breaks:lines"
    for (paper, kind), texts in references.items():
        summary = summaries.get(paper, "")
        (counts,) = counter.counts([Case(paper, summary, texts)]).tolist()
        for metric, (hits, ours, theirs) in zip(counter.metrics, counts, strict=True):
            yield Count(metric, "pooled", paper, "", hits, ours, theirs, kind, signature)
        yield Count("words", "ratio", paper, "", length(summary), 0, 1, kind, "breaks:lines")
