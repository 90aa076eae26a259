"""ACLSum (Takeshita et al. 2024), from its PyPI package.

An aspect's summary is the query, its highlights the gold span and the aspect the facet. The three
summaries together are the reference. That adaptation is ours.
"""

import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document, Example, Link, Query, Reference
from sumlab.core.errors import InputError
from sumlab.corpora import Corpus, CorpusDeclaration, Reading
from sumlab.reading.contents import Repairs

SPLITS = {"train": "train", "val": "validation", "test": "test"}
SECTIONS = ("abstract", "introduction", "conclusion")
ASPECTS = ("challenge", "approach", "outcome")


class AclSum(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation="Takeshita et al. (2024)",
            licence="MIT",
            note=(
                "Here each aspect's summary serves as a query, its highlighted sentences as the "
                "span and the aspect as the facet. That is sumlab's adaptation, not the "
                "CL-SciSumm task."
            ),
            queries_from_references=True,
            has_sentences=True,
        )

    def claim(self, path: Path | None) -> int:
        return 1 if path is None else 0

    def read(self, reading: Reading) -> Iterator[Example]:
        package = find_spec("aclsum")
        if package is None or package.origin is None:
            raise InputError("the ACLSum corpus is missing: pip install aclsum==0.1.2")
        folder = reading.repairs.root = Path(package.origin).parent / "dataset"
        for name, split in SPLITS.items():
            path = folder / f"{name}.jsonl"
            for line in reading.within_limit(path.read_text("utf-8").splitlines(), split):
                example = _example(json.loads(line), split, path, reading.repairs)
                if split != "test":
                    reading.background[example.document.id] = _full_text(folder, example)
                yield example


def _full_text(folder: Path, example: Example) -> str:
    path = folder / "paper_jsons" / f"{example.document.id}.json"
    paragraphs = json.loads(path.read_text("utf-8"))["pdf_parse"]["body_text"]
    return "\n".join(paragraph["text"] for paragraph in paragraphs)


def _example(record: dict[str, Any], split: str, path: Path, repairs: Repairs) -> Example:
    sections = [section for section in SECTIONS for _ in record["sentences"][section]]
    document = Document(
        record["id"],
        [" ".join(text.split()) for section in SECTIONS for text in record["sentences"][section]],
        record["title"],
        sections=sections,
        kinds=["abstract" if section == "abstract" else "body" for section in sections],
    )
    summaries = {aspect: record["summary"][aspect].strip() for aspect in ASPECTS}
    example = Example(document, references=[Reference("\n".join(summaries.values()))], split=split)
    # Sorted by text, so that neither a query's id nor its place gives its facet away.
    for number, aspect in enumerate(sorted(ASPECTS, key=summaries.__getitem__), 1):
        marks = [mark for section in SECTIONS for mark in record["highlights"][aspect][section]]
        if len(marks) != len(sections):
            raise InputError(f"{path}, {document.id}: highlights do not match the sentences")
        document.queries.append(Query(f"q{number}", summaries[aspect], number=str(number)))
        span = tuple(position for position, mark in enumerate(marks) if mark)
        if span:
            example.links.append(Link(f"q{number}", span, (aspect,)))
        else:
            repairs.dropped(path, f"{document.id} {aspect}", "no sentence is highlighted")
    return example
