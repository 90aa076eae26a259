"""The methods paragraph: what this study did, and nothing else."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sumlab import __version__
from sumlab.corpora.preparing.copies import Copies
from sumlab.evaluation.captions import counted, exceptions, fullest, groups_of
from sumlab.evaluation.ranking import is_ranked
from sumlab.report.language_models import language_models
from sumlab.report.ratings import about_the_raters, rated_measures
from sumlab.report.results import Results
from sumlab.tables.corpus import REFERENCES
from sumlab.tables.parts import gold_folder

RULES = {
    "average": "their counts were summed",
    "best": "the one with the best recall was taken",
    "best-f1": "the one with the best F1 was taken, for each metric",
    "best-rouge1": "the one with the best ROUGE-1 F1 was taken",
    "mean": "the scores against each were averaged",
}
BREAKS = {
    "detect": "ROUGE-L was taken over sentences.",
    "lines": "ROUGE-L was taken over lines.",
    "none": "ROUGE-L was taken over whole texts.",
}


def methods_paragraph(results: Results) -> str:
    parts = (_data, _learning, _summaries, language_models, _links, _statistics)
    return " ".join(sentence for part in parts for sentence in part(results))


def _data(results: Results) -> Iterator[str]:
    corpus = results.record["corpus"]
    credit = f", by {corpus['citation']}" if corpus["citation"] else ""
    yield f"We ran sumlab {__version__} on the corpus {corpus['name']}{credit}."
    if corpus["revision"]:
        config = results.config["corpus"]["config"]
        part = f"its configuration {config}" if config else "it"
        yield f"It is a Hugging Face data set, and we read {part} at revision {corpus['revision']}."
    if not results.config["corpus"]["abstract"]:
        yield "The abstracts were removed."
    if scores := results.find(split=results.split):
        yield f"We report scores {results.place()} ({results.size_of(fullest(scores))})."


def _learning(results: Results) -> Iterator[str]:
    config, corpus = results.config, results.corpus
    learned_here = (system for system in results.used if not system.trained_in)
    if any(results.descriptions[system.path].model for system in learned_here):
        yield from _training_documents(results)
    for system in results.used:
        if system.trained_in and system.task and not (system.id.candidate or system.id.trained_on):
            yield f"{system.name} was trained on {system.trained_in}."
    if results.is_cross_validated and results.find(split="dev"):
        count = len(corpus.ids("dev"))
        folds = min(config["folds"], count)
        documents = counted(count, "document")
        yield f"They were compared on {documents} by {folds}-fold cross-validation."
        if Copies(corpus).left_out_of_any_fold():
            yield "Copies and near copies of a fold's documents were left out of its training."
    for way in sorted({choice["on"] for choice in results.choices.values()} - {"default"}):
        names = [_as_chosen(path, c) for path, c in results.choices.items() if c["on"] == way]
        where = "on the validation split" if way == "validation split" else "on development data"
        yield f"The settings of {', '.join(dict.fromkeys(names))} were chosen {where}."


def _training_documents(results: Results) -> Iterator[str]:
    corpus, copies = results.corpus, Copies(results.corpus)
    has_only_folds = results.is_cross_validated and results.split == "dev"
    ids = corpus.ids(corpus.training_part)
    drawn = corpus.training_sample(results.config["training_documents"])
    left_out = set() if has_only_folds else copies.left_out().keys() & drawn
    if left_out:
        yield (
            f"Copies and near copies of {' or '.join(copies.held_out)} documents were left out of "
            f"training ({len(left_out):,} of {len(drawn):,} documents)."
        )
    count = len(drawn) - len(left_out)
    sample = f"a sample of {count:,} of {counted(len(ids), 'document')}"
    yield f"Trained systems learned from {counted(count, 'document') if drawn == ids else sample}."


def _as_chosen(path: str, choice: dict[str, Any]) -> str:
    winner = choice["candidates"][choice["chosen"]]
    varied = [
        key for key in winner if any(each[key] != winner[key] for each in choice["candidates"])
    ]
    return f"{path.split('/')[1]} ({', '.join(f'{key} = {winner[key]}' for key in varied)})"


def _summaries(results: Results) -> Iterator[str]:
    if not results.find(task="summarization"):
        return
    yield f"The budget for a summary was {results.budget}."
    written = [
        s for s in results.used if results.descriptions[s.path].writes and not s.id.candidate
    ]
    if uncut := [s.name for s in written if s.params["overflow"] != "cut"]:
        yield f"The summaries of {', '.join(uncut)} were not cut to it."
    if written and results.config["scoring"]["clean"]:
        yield (
            "Any reasoning, preamble, closing offer and Markdown marks were removed from written "
            "summaries."
        )
    if results.corpus.has_references:
        yield from _rouge(results)
    if any(map(is_ranked, results.ranked("summarization"))):
        yield f"Summarizers were ranked by {results.objective('summarization').label}."
    if scores := results.beside(results.table_of("summarization")):
        present = {row["metric"] for row in scores}
        measures = [m for m in results.design.measures["summarization"] if m.name in present]
        yield from exceptions(scores, measures)
    yield from (about_the_raters(results, measure) for measure in rated_measures(results))


def _rouge(results: Results) -> Iterator[str]:
    scoring = results.config["scoring"]
    how = "from counts pooled" if scoring["average"] == "pooled" else "averaged"
    yield f"We give ROUGE F1, {how} over documents."
    yield f"It was counted as by ROUGE-1.5.5, {_tokens(results)}."
    yield BREAKS[scoring["sentence_breaks"]]
    if _has_several_references(results):
        yield f"With several references, {RULES[scoring['references']]}."


def _tokens(results: Results) -> str:
    scoring = results.config["scoring"]
    parts = ["with stemming" if scoring["stem"] else "without stemming"]
    if results.config["language"] != "en":
        parts.append(f"on Unicode tokens for the language '{results.config['language']}'")
    if scoring["exceptions"]:
        parts.append("with WordNet's irregular forms")
    parts.append("without stop words" if scoring["stopwords"] else "with stop words kept")
    if scoring["max_words"]:
        parts.append(f"on the first {scoring['max_words']} words")
    return ", ".join(parts)


def _has_several_references(results: Results) -> bool:
    path = results.corpus.folder / gold_folder(results.split) / "references.parquet"
    groups = (rows.to_pydict().values() for rows in REFERENCES.stream(path, "document_id", "kind"))
    counts = Counter(key for columns in groups for key in zip(*columns, strict=True))
    return any(counts[name, "human"] > 1 for name in results.corpus.ids(results.split))


def _links(results: Results) -> Iterator[str]:
    if results.ranked("linking"):
        yield "Cited sentences were scored by F1, from counts pooled over all queries."
    if results.ranked("facets"):
        yield "Facets were scored on the gold spans by macro-F1, from counts pooled over all spans."


def _statistics(results: Results) -> Iterator[str]:
    samples = results.config["scoring"]["resamples"]
    if (seeds := max((len(system.seeds) for system in results.used), default=1)) > 1:
        yield f"A random system's score is the mean over {seeds} seeds."
    if any(row["ci_low"] is not None for row in results.find(split=results.split)):
        units = "groups of documents" if any(map(groups_of, results.scores)) else "documents"
        yield f"Intervals are 95% percentile bootstraps over {units} ({samples:,} samples)."
    if results.tests:
        yield (
            f"Differences were tested by two-sided paired randomization ({10 * samples:,} swaps), "
            "with Holm's correction over the systems compared with one baseline on one metric."
        )
    if results.folded_grids and results.split == "test":
        yield "A large grid of variants counts once, as its best on development data."
