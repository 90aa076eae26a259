"""Computing a bundle's figures again, naming those that differ, and listing what it cannot tell."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from sumlab.bundle import first_format
from sumlab.bundle.archive import INDEX, Contents, Files, changed_files, from_lines, read_archive
from sumlab.bundle.differences import (
    differing_lines,
    differing_rows,
    differing_settings,
    differing_tables,
    key_of,
)
from sumlab.bundle.second_opinion import package_rows
from sumlab.bundle.setup import FORMAT, Setup, is_by
from sumlab.bundle.signatures import differing_signatures, study_signature, unchecked_fields
from sumlab.bundle.texts import Supplied, examples_from, summary_from
from sumlab.core.counts import Row
from sumlab.core.documents import Document, Example
from sumlab.core.errors import InputError
from sumlab.core.tallies import Figure, SystemRun, Tally
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.evaluator import TASK, compare
from sumlab.methods.running.records import systems_in
from sumlab.metrics.words import LENGTH
from sumlab.report.results import Results, design_in
from sumlab.statistics.resampling import FEWEST_UNITS
from sumlab.tables import migrations

# Given a corpus's name and its study.json, the corpus that the reader has.
Supplier = Callable[[str, dict[str, Any]], Supplied]
Runs = dict[tuple[str, int], dict[str, str]]  # summaries by id, for each system and seed
MOST_NAMED = 5


@dataclass
class Verdict:
    differences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was checked, and how
    unchecked: list[str] = field(default_factory=list)  # what rests on the authors' word


def verify(path: Path, supplier: Supplier) -> Verdict:
    contents = read_archive(path)
    try:
        return _verify(contents, supplier)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path}: not a bundle, or a damaged one: it lacks {error}") from None
    except (ValueError, TypeError, IndexError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: damaged: {error}") from None


def _verify(contents: Contents, supplier: Supplier) -> Verdict:
    files, others = contents
    index, verdict = json.loads(files[INDEX]), Verdict()
    if index["format"] > FORMAT:
        raise InputError(f"sumlab {index['sumlab']} wrote this bundle; install that to verify it")
    corpora = {
        name: _CorpusCheck(name, files, index, supplier, verdict).run() for name in index["corpora"]
    }
    differing_latex = differing_lines
    if index["format"] == 1:
        differing_latex = first_format.differing_latex
        verdict.unchecked.append(
            f"The tables' captions, headings, bold type and order, as sumlab {index['sumlab']} "
            "wrote them otherwise."
        )
    verdict.differences += [
        *differing_tables(files, corpora, differing_latex),
        *changed_files(files),
    ]
    verdict.unchecked.append(
        "How the summaries were made, what each system saw, which documents form a group, and all "
        "else that study.json says of the study."
    )
    if others:
        more = f" and {len(others) - MOST_NAMED:,} more" if others[MOST_NAMED:] else ""
        verdict.unchecked.append(
            f"Files beside the bundle: {', '.join(others[:MOST_NAMED])}{more}."
        )
    return verdict


class _CorpusCheck:
    """Checks one corpus of a bundle, and adds what it finds to the verdict."""

    def __init__(
        self, name: str, files: Files, index: dict[str, Any], supplier: Supplier, verdict: Verdict
    ) -> None:
        self.name, self.files, self.verdict = name, files, verdict
        self.version, self.is_first_format = index["sumlab"], index["format"] == 1
        self.record = migrations.study_record(json.loads(files[f"corpora/{name}/study.json"]))
        setup = json.loads(files[f"corpora/{name}/scoring.json"])
        self.setup = Setup.model_validate(migrations.bundle_setup(setup, index["format"]))
        supplied = {} if self.record["corpus"]["shareable"] else supplier(name, self.record)
        self.runs: Runs = {}
        for row in self._rows("summaries"):
            texts = self.runs.setdefault((row["system"], row["seed"]), {})
            texts[row["id"]] = summary_from(row, supplied)
        self.examples = examples_from(self._rows("references"), supplied)
        if not self.examples:  # a corpus without references
            ids = sorted(set().union(*self.runs.values()))
            self.examples = [Example(Document(id, [])) for id in ids]
        self.stored_counts = list(_tallies(self._rows("counts")))
        self.claimed_scores, self.claimed_tests = self._rows("scores"), self._rows("comparisons")

    def run(self) -> Results:
        """Returns the scores as they were computed again, for the tables."""
        found = self._recomputed()
        on_trust = self._measures_on_trust(found)
        scores = _merged(found.all_scores, self.claimed_scores, on_trust)
        tests = _merged(found.tests, self.claimed_tests, on_trust)
        if self.is_first_format:
            self._take_over_intervals([*scores, *tests])
        self.verdict.differences += [
            *differing_rows(self.name, self.claimed_scores, scores),
            *differing_rows(self.name, self.claimed_tests, tests),
            *differing_signatures(self.name, self.claimed_scores, scores),
            *differing_settings(self.name, self.record["config"], self.setup),
        ]
        # The order of the stored table settles the order of tied systems.
        order = {key_of(row): place for place, row in enumerate(self.claimed_scores)}
        scores.sort(key=lambda row: order.get(key_of(row), len(order)))
        on_dev = self.setup.dev_scores if self.setup.split == "test" else []
        described = Results(self.record, [*on_dev, *scores], tests, self.setup.unproven_toplines)
        self.verdict.notes.append(
            f"{self.name}: {len(found.all_scores):,} scores and {len(found.tests):,} paired tests "
            f"computed again, on {self.setup.split} documents; "
            f"{self._check_by_the_package(described):,} also by the rouge-score package."
        )
        self._list_what_is_unchecked(scores)
        return described

    def _rows(self, kind: str) -> list[Row]:
        return from_lines(self.files[f"corpora/{self.name}/{kind}.jsonl"])

    def _recomputed(self) -> Comparison:
        setup, evaluator, tallies = self.setup, self.setup.evaluator(), list(self.stored_counts)
        signatures = {
            s.name: s.signature for s in systems_in(self.record).values() if s.task == TASK
        }
        for (system, seed), texts in self.runs.items():
            if protocol := setup.protocols.get(system):
                source = SystemRun(
                    TASK, setup.split, protocol, system, signatures.get(system, ""), seed
                )
                not_skipped = [each for each in self.examples if each.document.id in texts]
                tallies += evaluator.count(source, texts, not_skipped)
        design = replace(design_in(self.record), tests=setup.tests, resamples=setup.resamples)
        sums = evaluator.collect(tallies, setup.groups)
        signature = study_signature(self.record, self.version)
        if self.is_first_format:
            return first_format.compare(sums, design, signature, setup.dev_scores)
        return compare(sums, design, signature, setup.dev_scores)

    def _measures_on_trust(self, found: Comparison) -> set[str]:
        """Those that cannot be computed again, whose claimed rows stand in."""
        formulas = self.setup.formulas
        measures = {r["metric"] for r in self.claimed_scores if is_by(r["signature"], formulas)}
        measures -= {row["metric"] for row in found.all_scores}
        if measures:
            self._unchecked(f"{', '.join(sorted(measures))}, as they need the authors' code")
        summaries = (text for texts in self.runs.values() for text in texts.values())
        if self.is_first_format and first_format.counted_words_otherwise(summaries):
            self._unchecked(f"the lengths, as sumlab {self.version} counted these words otherwise")
            measures.add(LENGTH.name)
        return measures

    def _take_over_intervals(self, rows: Sequence[Row]) -> None:
        claimed = [*self.claimed_scores, *self.claimed_tests]
        if count := first_format.take_over_intervals(claimed, rows):
            self._unchecked(
                f"{count:,} intervals over fewer than {FEWEST_UNITS} documents or groups, which "
                "are too few for one"
            )

    def _check_by_the_package(self, described: Results) -> int:
        """Of the paper table's systems. Returns the number of scores that it checked."""
        shown = {row["system"] for row in described.shown(TASK)}
        shown.update(described.config["table"]["systems"])
        runs = {key: texts for key, texts in self.runs.items() if key[0] in shown}
        claimed = {key_of(row): row for row in self.claimed_scores}
        checked = [r for r in package_rows(self.setup, runs, self.examples) if key_of(r) in claimed]
        ours = [claimed[key_of(row)] for row in checked]
        self.verdict.differences += differing_rows(f"{self.name}, by rouge-score", ours, checked)
        return len(checked)

    def _list_what_is_unchecked(self, scores: Sequence[Row]) -> None:
        figures = {f"{each.figure.task} {each.figure.measure}" for each in self.stored_counts}
        if figures:
            self._unchecked(
                f"the stored counts, with their signatures, behind {', '.join(sorted(figures))}"
            )
        if "ratings" in self.record:
            self._unchecked(
                "the numbers of raters and ratings, Krippendorff's alpha, and the metrics' "
                "correlations with the ratings, as the bundle does not hold the raters' sheets"
            )
        if self.setup.dev_scores:
            self._unchecked("the scores on dev documents that choose a grid's row")
        if self.record["config"]["published"]:
            self._unchecked("the published figures")
        if fields := unchecked_fields(self.claimed_scores, scores):
            self._unchecked(f"these fields of the signatures: {', '.join(fields)}")

    def _unchecked(self, what: str) -> None:
        self.verdict.unchecked.append(f"{self.name}: {what}.")


def _merged(found: Sequence[Row], claimed: Sequence[Row], on_trust: set[str]) -> list[Row]:
    computed = [row for row in found if row["metric"] not in on_trust]
    return computed + [row for row in claimed if row["metric"] in on_trust]


def _tallies(rows: Sequence[Row]) -> Iterator[Tally]:
    for row in rows:
        ids, items = tuple(row["document_ids"]), tuple(row["items"])
        yield Tally(Figure(**row["figure"]), row["seed"], ids, items, np.array(row["counts"]))
