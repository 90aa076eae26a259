"""`sumlab score`"""

import warnings
from argparse import Namespace
from typing import Any

from sumlab import __version__
from sumlab.cli.console import print_json, print_table
from sumlab.clscisumm.runs import default_profile, score_run
from sumlab.clscisumm.task_files import STOP_LIST, find_stop_list
from sumlab.core.counts import PRF, Count
from sumlab.core.errors import InputError
from sumlab.evaluation.rows import values_of
from sumlab.reading.files import read_words

LABELS = {"linking": "task1a", "facets": "task1b", "summarization": "task2"}
MAIN_MEASURES = ("sentence", "facet")


def main(arguments: Namespace) -> None:
    for folder in (arguments.run, arguments.gold):
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder")
    stop_list = arguments.stopwords or find_stop_list(arguments.gold)
    profile = arguments.profile or default_profile(arguments.run, arguments.gold, bool(stop_list))
    if stop_list is None:
        warnings.warn(
            f"ROUGE is left out: it needs the corpus's stop list, and {STOP_LIST} is not above "
            "the gold folder; name it with --stopwords",
            stacklevel=2,
        )
    groups: dict[tuple[str, str], list[Count]] = {}
    stopwords = read_words(stop_list) if stop_list else None
    for task, count in score_run(arguments.run, arguments.gold, profile, stopwords):
        groups.setdefault((LABELS[task], count.reference), []).append(count)

    result: dict[str, Any] = {}
    rows = []
    for (task, reference), counts in sorted(groups.items()):
        scores = result.setdefault(task, {})
        scores = scores.setdefault(reference, {}) if reference else scores
        values = values_of(counts)
        for measure in (metric.removesuffix("_f1") for metric in values if metric.endswith("_f1")):
            by_name = {name: values[f"{measure}_{name}"] for name in PRF}
            scores |= by_name if measure in MAIN_MEASURES else {measure: by_name}
            rows.append([task, reference, measure, *by_name.values()])
        scores |= {name: values[name] for name in ("span_length", "words") if name in values}
    settings = sorted({count.signature for counts in groups.values() for count in counts} - {""})
    signature = "|".join([f"profile:{profile}", *settings, f"sumlab:{__version__}"])
    if arguments.json:
        print_json(result | {"signature": signature})
    else:
        print_table(["task", "reference", "measure", *PRF], rows)
        print(signature)
