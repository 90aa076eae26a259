"""How well PDFs and web pages are read, against the publisher's XML of the same article.

`python -m benchmarks.reading FOLDER...` takes each `NAME.pdf` or `NAME.html` beside a `NAME.xml`.
"""

import re
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from tabulate import tabulate

from sumlab import read_corpus


def letters(sentence: str) -> str:
    """Formats differ in spaces, hyphens and numbered citations, so only letters are compared."""
    return re.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", sentence).lower())


def whole_and_junk(found: Sequence[str], true: Sequence[str]) -> tuple[float, float]:
    """The share of the true sentences that were found as one sentence each, and the share of the
    found ones that are nowhere in the true text."""
    ours, theirs = (list(filter(None, map(letters, each))) for each in (found, true))
    known, text = set(ours), "".join(theirs)
    whole = sum(sentence in known for sentence in theirs)
    junk = sum(sentence not in text for sentence in ours)
    return whole / len(theirs), junk / len(ours)


def twins(folder: Path) -> Iterator[tuple[Path, Path]]:
    for xml in sorted(folder.glob("*.xml")):
        for path in (xml.with_suffix(".pdf"), xml.with_suffix(".html")):
            if path.is_file():
                yield path, xml


def sentences(path: Path) -> list[str]:
    return read_corpus(path)[0].document.sentences


def main(folders: Sequence[str]) -> None:
    rows = []
    for path, xml in (pair for folder in folders for pair in twins(Path(folder))):
        true, start = sentences(xml), time.process_time()
        shares = whole_and_junk(sentences(path), true)
        rows.append([path.name, len(true), *shares, time.process_time() - start])
    headers = ["file", "sentences", "whole", "junk", "CPU s"]
    print(tabulate(rows, headers, floatfmt=["", "", ".1%", ".1%", ".1f"]))


if __name__ == "__main__":
    main(sys.argv[1:])
