"""Klexikon: German Wikipedia articles, each with the children's article on the same subject."""

from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from sumlab.core.documents import Document, Example, Reference
from sumlab.corpora import Corpus, CorpusDeclaration, Download, Reading

SPLITS = ("train", "validation", "test")
CITATION = "Aumiller and Gertz (2022)"


class Klexikon(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation=CITATION,
            licence="CC BY-SA",
            download=Download(
                name="klexikon",
                url="https://github.com/dennlinger/klexikon",
                commit="c909f38794b244c2d55d5b0037755390c56c9610",
                landmark="data/splits/test/wiki",
                paths=["/data/splits/", "/data/summaries/", "/data/baselines_all_articles/lead_3/"],
            ),
            # The references have about 340 words.
            usual={"language": "de", "words": 340, "validation": "holdout"},
            has_sentences=True,
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        for split in SPLITS:
            folder = reading.path / "data/splits" / split
            for path in reading.within_limit(sorted(folder.glob("wiki/*.txt")), split):
                sentences, sections = _sentences_and_sections(path)
                summary, _ = _sentences_and_sections(folder / "klexikon" / path.name)
                name = normalize("NFC", path.stem)  # macOS spells umlauts in file names otherwise
                document = Document(name, sentences, name.replace("_", " "), sections=sections)
                yield Example(document, references=[Reference("\n".join(summary))], split=split)


def _sentences_and_sections(path: Path) -> tuple[list[str], list[str]]:
    """One sentence a line; a heading starts with `=`."""
    sentences, sections, section = [], [], ""
    for line in path.read_text("utf-8").split("\n"):
        if line.startswith("="):
            section = line.strip("= ")
        elif line.strip():
            sentences.append(" ".join(line.split()))
            sections.append(section)
    return sentences, sections
