"""`sumlab rouge`"""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sumlab.api.keywords import scoring_of
from sumlab.cli.console import STDIN, print_json, print_table, reader_from, scoring_from
from sumlab.core.counts import PRF, WITH_SIDES
from sumlab.core.errors import InputError, listed
from sumlab.core.fields import Fields
from sumlab.evaluation import captions
from sumlab.evaluation.comparing import scores_by_document, sums_of
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import Evaluator, compare
from sumlab.evaluation.gold import IN_MEMORY, Gold, example_of
from sumlab.evaluation.inputs import Inputs, read_inputs
from sumlab.evaluation.metric_specs import metrics_named
from sumlab.reading.files import as_text
from sumlab.reading.outputs import is_by_line
from sumlab.reading.record_reader import RecordReader
from sumlab.reading.records import json_records, read_records, texts
from sumlab.report.sheets.cells import interval

_REFERENCE_COLUMN = re.compile(r"references? ?\d*")


class Pair(NamedTuple):
    id: object
    where: str  # for a message
    candidate: str
    references: list[str]
    fields: Fields


def main(arguments: Namespace) -> None:
    """As `sumlab.rouge`, and with the means too."""
    evaluator = Evaluator(metrics_named(arguments.metrics), scoring_of(scoring_from(arguments)))
    ids, inputs = (_with_references if arguments.gold else _alone)(arguments, evaluator)
    sums = sums_of(inputs, evaluator)
    comparison = compare(sums, Design({}))
    if arguments.json:
        found = scores_by_document(sums)
        for name, example in zip(ids, inputs.examples, strict=True):
            print_json({"id": name, **found.get(example.document.id, {})})
    else:
        _print_means(comparison)
        measures = [measure for spec in evaluator.specs for measure in spec.declaration.measures]
        print(captions.footnote(comparison.scores, measures))
    print(comparison.signature, file=sys.stderr if arguments.json else sys.stdout)


def _with_references(arguments: Namespace, evaluator: Evaluator) -> tuple[list[object], Inputs]:
    """The ids as they are printed, and the texts."""
    inputs = read_inputs([arguments.file], arguments.gold, evaluator, reader_from(arguments))
    if sum(len(runs.by_seed) for runs in inputs.systems.values()) > 1:
        raise InputError(f"{arguments.file}: holds several systems or seeds; use `sumlab compare`")
    names, are_lines = (e.document.id for e in inputs.examples), is_by_line(arguments.gold[0])
    return [int(name) if are_lines else name for name in names], inputs


def _alone(arguments: Namespace, evaluator: Evaluator) -> tuple[list[object], Inputs]:
    """Of a file whose records each have a candidate and its references."""
    if arguments.column or arguments.summary_lists:
        raise InputError(
            "--column and --summary-lists need a file of references. "
            "Alone, a file is read by its fields 'candidate' and 'references'."
        )
    pairs, scoring = list(_read_pairs(arguments.file, arguments.encoding)), evaluator.scoring
    if not pairs:
        raise InputError(f"{arguments.file}: holds no record")
    reader = RecordReader(language=scoring.language, sentence_breaks=scoring.sentence_breaks)
    examples = [example_of(str(pair.id), pair.references, pair.where, reader) for pair in pairs]
    for example, pair in zip(examples, pairs, strict=True):
        example.fields = pair.fields
    gold = Gold(IN_MEMORY, examples)
    candidates = {"candidate": [pair.candidate for pair in pairs]}
    return [pair.id for pair in pairs], read_inputs(candidates, gold, evaluator, reader)


def _print_means(comparison: Comparison) -> None:
    rows, others = [], []
    values = {row["metric"]: row["value"] for row in comparison.scores}
    for row in comparison.scores:
        if row["aggregation"] not in WITH_SIDES:
            others.append([row["metric"], row["value"], interval(row, 4).text])
        elif row["metric"].endswith("_f1"):
            sides = (values[f"{row['measure']}_{side}"] for side in PRF)
            points = [f"{100 * side:.1f}" for side in sides]
            rows.append([row["measure"], *points, interval(row, 1)._replace(scale=100).text])
    if rows:
        print_table(["metric", *PRF, "95% interval of f1"], rows)
        print("Precision, recall and F1 are in points.")
    if others:
        print_table(["metric", "value", "95% interval"], others)


def _read_pairs(path: Path, encoding: str | None) -> Iterator[Pair]:
    if path == STDIN:
        text = as_text(sys.stdin.buffer.read(), "standard input", encoding)
        records = json_records(text, "standard input")
    else:
        records = read_records(path, ["candidate"], encoding=encoding)
    seen: dict[str, str] = {}
    for number, (place, record) in enumerate(records, 1):
        where, name = f"{path}, {place}", record.get("id", number)
        columns = _reference_columns(tuple(record))
        if record.get("candidate") is None or not columns:
            missing = "references" if "candidate" in record and not columns else "candidate"
            raise InputError(f"{where}: no '{missing}' among the fields {listed(record)}")
        if str(name) in seen:
            raise InputError(f"{where}: the id '{name}' is already used at {seen[str(name)]}")
        seen[str(name)] = place
        references = [text for column in columns for text in texts(record[column] or None, where)]
        candidate = "\n".join(texts(record["candidate"], where))
        others = {k: value for k, value in record.items() if k not in ("id", "candidate", *columns)}
        yield Pair(name, f"{where}, id '{name}'", candidate, references, Fields(others))


@lru_cache(8)
def _reference_columns(names: tuple[str, ...]) -> list[str]:
    return list(filter(_REFERENCE_COLUMN.fullmatch, names))
