"""`make bench-scale`: one study on 31,200 news-sized documents, and on 312,000. Needs Linux.

`python -m benchmarks.scale FOLDER SIZE...` keeps the studies, and takes other sizes.
"""

import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from tabulate import tabulate

from benchmarks.news import write_news
from benchmarks.papers import long_papers
from benchmarks.processes import cost_of_study
from sumlab.report.appendix import stage_costs

SIZES = (31_200, 312_000)
STUDY = {
    "corpus": {"path": "news.jsonl"},
    "sentences": 3,
    "summarizers": ["lead", "lexrank", "expected-rouge"],
}


def note_peaks(folder: Path, peaks: Counter[str]) -> None:
    """By rule, in MB. Snakemake looks at a long job only now and then, and misses its peak."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == folder.resolve():
                script = re.search(r"\.(\w+)\.py", (process / "cmdline").read_text())
                peak = re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())
                rule = script[1] if script else "snakemake"
                peaks[rule] = max(peaks[rule], int(peak[1]) // 1024 if peak else 0)


def run(folder: Path) -> None:
    start, peaks = time.perf_counter(), Counter[str]()
    with ThreadPoolExecutor() as pool:
        study = pool.submit(cost_of_study, folder, STUDY)
        while not study.done():
            note_peaks(folder, peaks)
            time.sleep(0.5)
    minutes, cost = (time.perf_counter() - start) / 60, study.result()
    print(
        f"{folder.name} documents: {minutes:.1f} minutes, {cost.cpu_seconds / 60:.1f} CPU minutes. "
        f"Largest process {cost.peak_mb:.0f} MB; Snakemake itself {peaks['snakemake']} MB."
    )
    costs = stage_costs(folder / "results/news/benchmarks")
    rows = [[rule, jobs, seconds, peaks[rule]] for rule, (jobs, seconds, _) in costs.items()]
    print(tabulate(rows, ["rule", "jobs", "seconds", "peak MB"], floatfmt=".0f"), flush=True)


def main(root: Path, sizes: list[int]) -> None:
    corpus, papers = long_papers()
    print(f"Documents made from {corpus}")
    for size in sizes or SIZES:
        (folder := root / str(size)).mkdir(parents=True)
        write_news(folder / "news.jsonl", papers, size)
        run(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch), list(map(int, sys.argv[2:])))
