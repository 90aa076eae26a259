"""`sumlab rouge`"""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from sumlab.cli.console import STDIN, evaluator_from, print_json, print_table, reader_from
from sumlab.core.counts import PRF, WITH_SIDES
from sumlab.core.documents import groups_of
from sumlab.core.errors import InputError, listed
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import Evaluator, compare
from sumlab.evaluation.pairs import CANDIDATES, Pair, each_pairs_scores, score_pairs
from sumlab.evaluation.sums import Sums
from sumlab.reading.files import as_text
from sumlab.reading.outputs import is_by_line
from sumlab.reading.records import json_records, read_records, texts
from sumlab.report.sheets.cells import interval

_REFERENCE_COLUMN = re.compile(r"references? ?\d*")


def main(arguments: Namespace) -> None:
    evaluator = evaluator_from(arguments, arguments.metrics)
    if arguments.gold:
        ids, sums = _against_files(evaluator, arguments)
    elif arguments.column or arguments.summary_lists:
        raise InputError(
            "--column and --summary-lists need a file of references. "
            "Alone, a file is read by its fields 'candidate' and 'references'."
        )
    elif pairs := list(_read_pairs(arguments.file, arguments.encoding)):
        ids, sums = [pair.id for pair in pairs], score_pairs(evaluator, pairs)
    else:
        raise InputError(f"{arguments.file}: holds no record")
    comparison = compare(sums, Design({}))
    if arguments.json:
        found = each_pairs_scores(sums)
        for name in ids:
            print_json({"id": name, **found[str(name)]})
    else:
        _print_means(comparison)
        measures = [measure for spec in evaluator.specs for measure in spec.declaration.measures]
        print(captions.footnote(comparison.all_scores, measures))
    print(comparison.signature, file=sys.stderr if arguments.json else sys.stdout)


def _print_means(comparison: Comparison) -> None:
    rows, others = [], []
    values = {row["metric"]: row["value"] for row in comparison.scores}
    for row in comparison.scores:
        if row["aggregation"] not in WITH_SIDES:
            others.append([row["metric"], row["value"], interval(row, 4).text])
        elif row["metric"].endswith("_f1"):
            sides = (values[f"{row['measure']}_{side}"] for side in PRF)
            rows.append([row["measure"], *sides, interval(row, 4).text])
    if rows:
        print_table(["metric", *PRF, "95% interval of f1"], rows)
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
        yield Pair(name, f"{where}, id '{name}'", candidate, references)


@lru_cache(8)
def _reference_columns(names: tuple[str, ...]) -> list[str]:
    return list(filter(_REFERENCE_COLUMN.fullmatch, names))


def _against_files(evaluator: Evaluator, arguments: Namespace) -> tuple[list[object], Sums]:
    from sumlab.evaluation.files import read_files

    examples, systems = read_files(
        evaluator, [arguments.file], arguments.gold, reader_from(arguments)
    )
    summaries, *others = (run for runs in systems.values() for run in runs.by_seed.values())
    if others:
        raise InputError(f"{arguments.file}: holds several systems or seeds; use `sumlab compare`")
    names = [example.document.id for example in examples]
    are_lines = is_by_line(arguments.gold[0])
    groups = groups_of(example.document for example in examples)
    sums = evaluator.collect(evaluator.count(CANDIDATES, summaries, examples), groups)
    return [int(name) if are_lines else name for name in names], sums
