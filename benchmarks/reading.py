"""`make bench-reading`: the peak memory of reading 3 GB of text, and a tenth of it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from benchmarks.papers import long_papers
from benchmarks.scale import write_copies

GIGABYTES = (0.3, 3)
# What the job does. Snakemake looks at a long job's memory only now and then, and misses its peak.
READING = """
import re, time
from pathlib import Path
from sumlab.core.startup import spare_pyarrow_pandas
from sumlab.corpora.own import Own
from sumlab.corpora.tables import read, store

spare_pyarrow_pandas()
settings = {"format": "own", "path": "papers.jsonl", "limit": None, "columns": {}, "abstract": True}
store.write_corpus(read.read_corpus(Own(), settings, scratch=Path()), Path(), with_test_gold=True)
peak = re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]
print(time.process_time(), int(peak) / 1024)
"""


def main(root: Path) -> None:
    corpus, papers = long_papers()
    size = sum(len(sentence) for paper in papers for sentence in paper.document.sentences)
    rows = []
    for gigabytes in GIGABYTES:
        (folder := root / str(gigabytes)).mkdir(parents=True)
        copies = round(gigabytes * 1e9 / size)
        write_copies(folder / "papers.jsonl", papers, copies)
        printed = subprocess.check_output([sys.executable, "-c", READING], cwd=folder, text=True)
        rows.append([copies * size / 1e9, copies * len(papers), *map(float, printed.split())])
    print(f"Copies of {corpus}, split into sentences")
    columns = ["GB of text", "documents", "CPU seconds", "peak MB"]
    print(tabulate(rows, columns, floatfmt=".2f"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
