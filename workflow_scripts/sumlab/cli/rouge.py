"""`sumlab rouge`"""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from sumlab.api import tokenizer_for
from sumlab.cli.console import STDIN, print_json, print_table, stdin_records
from sumlab.core.counts import PRF
from sumlab.core.errors import InputError
from sumlab.evaluation.files import RESAMPLES, read_cases, read_gold
from sumlab.formats.markers import without_markers
from sumlab.formats.outputs import has_ids
from sumlab.formats.records import read_records, texts
from sumlab.statistics import resampling
from sumlab.statistics.measures import precision_recall_f1, statistic
from sumlab.text.files import read_words
from sumlab.text.rouge import METRICS, Case, Rouge

_REFERENCE_COLUMN = re.compile(r"references? ?\d*")


def rouge_from(arguments: Namespace) -> Rouge:
    stopwords = read_words(arguments.stopwords) if arguments.stopwords else ()
    tokenizer = tokenizer_for(
        arguments.language,
        arguments.stem,
        stopwords,
        arguments.max_words,
        arguments.tokenizer,
        arguments.exceptions,
    )
    metrics = tuple(arguments.metrics.split(",")) if arguments.metrics else METRICS
    return Rouge(tokenizer, arguments.references, metrics)


def main(arguments: Namespace) -> None:
    rouge = rouge_from(arguments)
    metrics = rouge.metrics
    records = list(_aligned_cases(arguments) if arguments.gold else _read_cases(arguments.file))
    if not records:
        raise InputError(f"{arguments.file}: holds no record")
    counts = rouge.counts(without_markers([case for _, case in records]))
    if arguments.json:
        for (name, _), row in zip(records, precision_recall_f1(counts).tolist(), strict=True):
            scores = (dict(zip(PRF, triple, strict=True)) for triple in row)
            print_json({"id": name, **dict(zip(metrics, scores, strict=True))})
        print(rouge.signature, file=sys.stderr)
        return
    aggregation = "pooled" if arguments.average == "pooled" else "mean"
    ids, rows = [str(name) for name, _ in records], []
    for column, metric in enumerate(metrics):
        runs = [statistic(metric, aggregation, ids, ids, counts[:, column])]
        low, high = resampling.interval(runs, RESAMPLES)[:, 2]
        rows.append([metric, *resampling.value(runs).tolist(), f"[{low:.4f}, {high:.4f}]"])
    print_table(["metric", *PRF, "95% interval of f1"], rows)
    print(f"n:{len(ids)}|{rouge.signature}|agg:{aggregation}|boot:{RESAMPLES}#{resampling.SEED}")


def _read_cases(path: Path) -> Iterator[tuple[object, Case]]:
    """Each record's id, and a case whose own id says where the record stands."""
    records = stdin_records() if path == STDIN else read_records(path, ["candidate"])
    seen: dict[str, str] = {}
    for number, (place, record) in enumerate(records, 1):
        where, name = f"{path}, {place}", record.get("id", number)
        columns = list(filter(_REFERENCE_COLUMN.fullmatch, record))
        if record.get("candidate") is None or not columns:
            missing = "references" if "candidate" in record and not columns else "candidate"
            raise InputError(f"{where}: no '{missing}' among the fields {', '.join(record)}")
        if str(name) in seen:
            raise InputError(f"{where}: the id '{name}' is already used at {seen[str(name)]}")
        seen[str(name)] = place
        references = [text for column in columns for text in texts(record[column] or None, where)]
        yield (
            name,
            Case(f"{where}, id '{name}'", "\n".join(texts(record["candidate"], where)), references),
        )


def _aligned_cases(arguments: Namespace) -> Iterator[tuple[object, Case]]:
    """Without ids in the references, a line's number is its id."""
    gold = read_gold(arguments.gold)
    names = gold if has_ids(arguments.gold[0]) else map(int, gold)
    return zip(names, read_cases(arguments.file, gold), strict=True)
