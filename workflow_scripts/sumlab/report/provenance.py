"""What a paper needs to say of a study: its method, its versions, and what to cite."""

import re
from pathlib import Path

from sumlab import __version__
from sumlab.engine.system import System
from sumlab.report.leaderboards import TASKS
from sumlab.report.results import Results
from sumlab.sheets import Sheet
from sumlab.sheets.cells import Cell

REFERENCES = "references.bib"
RULES = {
    "average": "their counts were summed",
    "best": "the one with the best recall was taken",
    "best-f1": "the one with the best F1 was taken, for each metric",
    "best-rouge1": "the one with the best ROUGE-1 F1 was taken",
}


def methods_paragraph(results: Results) -> str:
    config, corpus, scoring = results.config, results.record["corpus"], results.config["scoring"]
    sizes = {part: len(results.corpus.ids(part)) for part in ("train", "dev", "test")}
    credit = f", by {corpus['citation']}" if corpus["citation"] else ""
    sentences = [f"We ran sumlab {__version__} on the corpus {corpus['name']}{credit}."]
    if any(system.model for system in _used_systems(results)):
        available = sizes[results.corpus.training_part]
        sentences.append(f"Its training data was {_sample(results, available)} documents.")
    if sizes["dev"] and config["validation"] == "holdout":
        sentences.append(f"Settings were chosen on {sizes['dev']:,} validation documents.")
    elif sizes["dev"]:
        folds = min(config["folds"], sizes["dev"])
        sentences.append(
            f"Systems were compared on {sizes['dev']:,} documents by {folds}-fold cross-validation."
        )
    if results.split == "test":
        tested = max(row["n"] for row in results.find(split="test"))
        sentences.append(f"We report on {tested} test documents.")
    if results.find(task="summarization"):
        sentences += [
            f"The budget for a summary was {results.budget}.",
            f"ROUGE was counted as by ROUGE-1.5.5, {_tokens(results)}.",
            f"With several references, {RULES[scoring['references']]}.",
            "Counts were pooled over documents."
            if scoring["average"] == "pooled"
            else "Scores were averaged over documents.",
        ]
    if len(config["seeds"]) > 1:
        sentences.append(f"A random system's score is the mean over {len(config['seeds'])} seeds.")
    samples = scoring["resamples"]
    sentences.append(
        f"Intervals are 95% percentile bootstraps over documents ({samples:,} samples)."
    )
    if results.tests:
        sentences.append(
            f"Differences were tested by two-sided paired randomization ({10 * samples:,} swaps), "
            "with Holm's correction over the systems compared with one baseline on one metric."
        )
    if results.folds and results.split == "test":
        sentences.append("A large grid of variants counts once, as its best on development data.")
    return " ".join(sentences)


def _sample(results: Results, count: int) -> str:
    most = results.config["training_documents"]
    return f"{count:,}" if count <= most else f"a sample of {most:,} of {count:,}"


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


def bibtex(results: Results) -> str:
    """An entry's keywords name the plug-ins that it is to be cited for."""
    record = results.record
    used = {f"{system.family}/{system.method}" for system in _used_systems(results)}
    used |= {f"metrics/{name}" for name in record["metrics"]}
    used |= {f"corpora/{record['corpus']['format']}", "tests"}
    entries = []
    for entry in Path(__file__).with_name(REFERENCES).read_text("utf-8").strip().split("\n\n"):
        keywords = re.search(r"  keywords = \{(.*)\},\n", entry)
        if keywords and used & set(keywords[1].split(", ")):
            entries.append(entry.replace(keywords[0], ""))
    return "\n\n".join(entries) + "\n"


def _used_systems(results: Results) -> list[System]:
    """The config may list vectors and features that no scored system needs."""
    used = [system for system in results.systems.values() if system.task]
    for system in used:  # the list grows, so what a needed system needs is found too
        needed = (results.systems.get(path) for path in system.parts)
        used += [other for other in needed if other and other not in used]
    return used


def system_sheet(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    for system in _used_systems(results):
        if not system.candidates:
            given = {key: v for key, v in system.params.items() if v not in (None, "", {})}
            settings = ", ".join(f"{key} = {value}" for key, value in given.items())
            rows.append([system.name, system.family, Path(system.method).name, settings])
    note = "name~2 is the second candidate of a sweep. The manual describes each method."
    return Sheet("systems", "Systems", ["Name", "Family", "Method", "Settings"], rows, note)


def signatures(results: Results) -> list[tuple[str, str]]:
    """Of each task's main table. Every CSV file has those of its own rows."""
    rows = (row for task in TASKS for row in results.ranked(task))
    return [(f"{row['system']}, {row['task']}", row["signature"]) for row in rows]
