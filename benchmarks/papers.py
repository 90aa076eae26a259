"""Long papers: ScisummNet's where SUMLAB_MIRROR has it, and otherwise ACLSum's full texts."""

import tempfile
from pathlib import Path

from sumlab.core.documents import Document, Example
from sumlab.corpora.aclsum import read_aclsum
from sumlab.corpora.clscisumm import read_scisummnet
from sumlab.corpora.tables.fetch import fetch, find_in_mirror
from sumlab.text.sentences import split_sentences


def long_papers() -> tuple[str, list[Example]]:
    if found := find_in_mirror(None):
        with tempfile.TemporaryDirectory() as folder:
            if found.is_file():
                fetch(Path(folder, "corpus"), found)
            return "ScisummNet", read_scisummnet(
                Path(folder, "corpus") if found.is_file() else found
            ).examples
    corpus = read_aclsum(40)
    papers = [example for example in corpus.examples if example.split != "test"]
    for example in papers:
        short = example.document
        abstract = [short.sentences[position] for position in short.abstract]
        body = split_sentences(corpus.background[short.id])
        kinds = ["abstract"] * len(abstract) + ["body"] * len(body)
        example.document = Document(short.id, abstract + body, kinds=kinds, queries=short.queries)
    return "ACLSum full texts", papers
