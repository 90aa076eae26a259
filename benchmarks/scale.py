"""`make bench-scale`: one study on a corpus of long papers, and on ten copies of it."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from tabulate import tabulate

from benchmarks.papers import long_papers
from sumlab.core.documents import Example
from sumlab.report.appendix import stage_costs

COPIES = 10
CORPUS = {"corpus": {"path": "papers.jsonl"}, "words": 150}
# Reading, toplines, equations, three summarizers, scoring and the report.
STUDY = {
    "seeds": [1],
    "summarizers": ["lead", "lexrank", {"method": "genetic", "position": "learned1"}],
    "scoring": {"rouge_score": False},
}


def write_copies(path: Path, papers: Sequence[Example], copies: int) -> None:
    """The copy's number leads each id, so that no shard holds a paper twice."""
    with path.open("w") as file:
        for copy in range(copies):
            for paper in papers:
                document = paper.document
                record = {"id": f"{copy}-{document.id}", "sentences": document.sentences}
                print(json.dumps(record | {"summaries": paper.summaries()}), file=file)


def seconds(folder: Path, config: object, *arguments: str) -> float:
    (folder / "study.yaml").write_text(json.dumps(config))
    command = [sys.executable, "-m", "sumlab", "run", *arguments, "--configfile", "study.yaml"]
    start = time.perf_counter()
    with (folder / "snakemake.log").open("a") as log:
        subprocess.run(command, cwd=folder, check=True, stdout=log, stderr=log)
    return time.perf_counter() - start


def main(root: Path) -> None:
    corpus, papers = long_papers()
    totals, costs = [], []
    for copies in (1, COPIES):
        (folder := root / str(copies)).mkdir(parents=True)
        write_copies(folder / "papers.jsonl", papers, copies)
        whole = seconds(folder, CORPUS | STUDY)
        # With every default summarizer, the graph is ten times as large as the one that ran.
        totals.append([copies * len(papers), whole, seconds(folder, CORPUS, "--dry-run")])
        costs.append(stage_costs(folder / "results/papers/benchmarks"))
    print(f"Long papers: {corpus}. Time grew {totals[1][1] / totals[0][1]:.1f}-fold.")
    print(tabulate(totals, ["documents", "seconds", "dry run, seconds"], floatfmt=".1f"))
    rows = [[stage, *costs[0][stage], *costs[1][stage]] for stage in costs[1]]
    print(tabulate(rows, ["stage", *["jobs", "seconds", "peak MB"] * 2], floatfmt=".0f"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
