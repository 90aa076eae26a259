"""Computing a bundle's figures again, and naming those that differ."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from sumlab.bundle.archive import Files, changed_files, from_lines, read_archive
from sumlab.bundle.differences import differing_rows, differing_tables, key_of
from sumlab.bundle.second_opinion import package_rows
from sumlab.bundle.setup import FORMAT, Setup, is_by
from sumlab.bundle.texts import Supplied, examples_from, summary_from
from sumlab.core.counts import Row
from sumlab.core.documents import Document, Example
from sumlab.core.errors import InputError
from sumlab.evaluation.evaluator import TASK, compare
from sumlab.report.results import Described, design_in
from sumlab.statistics.tallies import Figure, Source, Tally

# Given a corpus's name and its study.json, the corpus that the reader has.
Supplier = Callable[[str, dict[str, Any]], Supplied]
Runs = dict[tuple[str, int], dict[str, str]]  # summaries by id, for each system and seed


@dataclass
class Verdict:
    differences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was checked, and how


def verify(path: Path, supplier: Supplier) -> Verdict:
    files = read_archive(path)
    try:
        return _verify(files, supplier)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path}: not a bundle, or a damaged one: it lacks {error}") from None
    except (ValueError, TypeError, IndexError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: damaged: {error}") from None


def _verify(files: Files, supplier: Supplier) -> Verdict:
    index, verdict = json.loads(files["bundle.json"]), Verdict()
    if index["format"] > FORMAT:
        raise InputError(f"sumlab {index['sumlab']} wrote this bundle; install that to verify it")
    corpora = {name: _recomputed(name, files, supplier, verdict) for name in index["corpora"]}
    verdict.differences += differing_tables(files, corpora)
    verdict.differences += [f"{name} does not match its checksum" for name in changed_files(files)]
    return verdict


def _recomputed(name: str, files: Files, supplier: Supplier, verdict: Verdict) -> Described:
    def rows(kind: str) -> list[Row]:
        return from_lines(files[f"corpora/{name}/{kind}.jsonl"])

    record = json.loads(files[f"corpora/{name}/study.json"])
    setup = Setup.model_validate_json(files[f"corpora/{name}/scoring.json"])
    supplied = {} if record["corpus"]["shareable"] else supplier(name, record)
    examples = examples_from(rows("references"), supplied)
    runs: Runs = {}
    for row in rows("summaries"):
        runs.setdefault((row["system"], row["seed"]), {})[row["id"]] = summary_from(row, supplied)

    if not examples:  # a corpus without references
        examples = [Example(Document(id, [])) for id in sorted(set().union(*runs.values()))]
    evaluator, tallies = setup.evaluator(), list(_tallies(rows("counts")))
    from_counts = sorted({f"{tally.figure.task} {tally.figure.measure}" for tally in tallies})
    for (system, seed), texts in runs.items():
        if protocol := setup.protocols.get(system):
            source = Source(TASK, setup.split, protocol, system, "", seed)
            not_skipped = [each for each in examples if each.document.id in texts]
            tallies += evaluator.count(source, texts, not_skipped)
    design = replace(design_in(record), tests=setup.tests, resamples=setup.resamples)
    found = compare(evaluator.collect(tallies, setup.groups), design, "", setup.dev_scores)

    claimed_scores, claimed_tests = rows("scores"), rows("comparisons")
    on_trust = {r["metric"] for r in claimed_scores if is_by(r["signature"], setup.formulas)}
    on_trust -= {row["metric"] for row in found.all_scores}
    scores = [*found.all_scores, *(row for row in claimed_scores if row["metric"] in on_trust)]
    tests = [*found.tests, *(row for row in claimed_tests if row["metric"] in on_trust)]
    verdict.differences += differing_rows(name, claimed_scores, scores)
    verdict.differences += differing_rows(name, claimed_tests, tests)
    # The order of the stored table settles ties in rank.
    order = {key_of(row): place for place, row in enumerate(claimed_scores)}
    scores.sort(key=lambda row: order.get(key_of(row), len(order)))
    described = Described(record, [*setup.dev_scores, *scores], tests, setup.unproven_toplines)

    by_the_package = package_rows(setup, _in_the_table(runs, described), examples)
    checked = [row for row in by_the_package if key_of(row) in order]
    wanted = set(map(key_of, checked))
    ours = [row for row in claimed_scores if key_of(row) in wanted]
    verdict.differences += differing_rows(f"{name}, by rouge-score", ours, checked)

    verdict.notes.append(
        f"{name}: {len(found.all_scores):,} scores and {len(found.tests):,} paired tests computed "
        f"again, on {setup.split} documents; {len(checked):,} also by the rouge-score package."
    )
    if from_counts:
        verdict.notes.append(f"  From stored counts, not from texts: {', '.join(from_counts)}.")
    if on_trust:
        names = ", ".join(sorted(on_trust))
        verdict.notes.append(f"  Not checked, as they need the authors' code: {names}.")
    return described


def _in_the_table(runs: Runs, described: Described) -> Runs:
    shown = {row["system"] for row in described.shown(TASK)}
    shown.update(described.config["table"]["systems"])
    return {(system, seed): texts for (system, seed), texts in runs.items() if system in shown}


def _tallies(rows: Sequence[Row]) -> Iterator[Tally]:
    for row in rows:
        ids, items = tuple(row["document_ids"]), tuple(row["items"])
        yield Tally(Figure(**row["figure"]), row["seed"], ids, items, np.array(row["counts"]))
