"""`make bench-reading`: the peak memory of reading 3 GB of text, and a tenth of it."""

import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from benchmarks.papers import long_papers
from benchmarks.scale import CORPUS, seconds, write_copies
from sumlab.report.appendix import stage_costs

GIGABYTES = (0.3, 3)


def main(root: Path) -> None:
    corpus, papers = long_papers()
    size = sum(len(sentence) for paper in papers for sentence in paper.document.sentences)
    rows = []
    for gigabytes in GIGABYTES:
        (folder := root / str(gigabytes)).mkdir(parents=True)
        copies = round(gigabytes * 1e9 / size)
        write_copies(folder / "papers.jsonl", papers, copies)
        seconds(folder, CORPUS, "results/papers/corpus/plan.json", "--cores", "1")
        costs = stage_costs(folder / "results/papers/benchmarks")
        figures = *costs["read_corpus"][1:], costs["plan_study"][2]
        rows.append([copies * size / 1e9, copies * len(papers), *figures])
    print(f"Copies of {corpus}, split into sentences")
    columns = ["GB of text", "documents", "reading, seconds", "peak MB", "planning, peak MB"]
    print(tabulate(rows, columns, floatfmt=".2f"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
