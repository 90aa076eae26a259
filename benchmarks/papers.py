"""Long papers: ScisummNet's where SUMLAB_MIRROR has it, and otherwise ACLSum's full texts."""

import tempfile
from pathlib import Path

from sumlab import read_corpus
from sumlab.core.documents import Document, Example
from sumlab.corpora import Reading
from sumlab.corpora.aclsum import AclSum
from sumlab.corpora.preparing.fetch import fetch, find_in_mirror
from sumlab.corpora.scisummnet import REPOSITORY
from sumlab.reading.contents import Repairs


def long_papers() -> tuple[str, list[Example]]:
    if found := find_in_mirror(REPOSITORY, None):
        with tempfile.TemporaryDirectory() as folder:
            if found.is_file():
                fetch(REPOSITORY, Path(folder, "corpus"), found)
                found = Path(folder, "corpus")
            return "ScisummNet", read_corpus(found, format="scisummnet")
    reading = Reading(Path(), Repairs(), limit=40)
    papers = [example for example in AclSum().read(reading) if example.split != "test"]
    for example in papers:
        short = example.document
        abstract = [short.sentences[position] for position in short.abstract]
        body = reading.sentences(reading.background[short.id])
        kinds = ["abstract"] * len(abstract) + ["body"] * len(body)
        example.document = Document(short.id, abstract + body, kinds=kinds, queries=short.queries)
    return "ACLSum full texts", papers
