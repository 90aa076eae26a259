"""Sets of human judgments, as BARTScore's repository has them (Yuan et al. 2021)."""

import io
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError
from sumlab.corpora import Corpus, CorpusDeclaration, Download, Reading


class PlainUnpickler(pickle.Unpickler):
    """A pickle runs code only through the names that it looks up."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it holds more than plain data: {module}.{name}")


class RatedSummaries(Corpus):
    """As a corpus, it is a test set of the articles."""

    folder: str
    sha256: str
    citation: str
    has_references = True

    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation=self.citation,
            licence="the articles remain their publishers'",
            shareable=False,
            download=Download(
                name="BARTScore",
                url="https://github.com/neulab/BARTScore",
                commit="248f511cb34ae3753fc81f7d7a945de5bfe33458",
                landmark="SUM/SummEval/data.pkl",
                paths=["/SUM/*/data.pkl"],
                checked=f"SUM/{self.folder}/data.pkl",
                sha256=self.sha256,
            ),
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        for name, article in self._articles(reading.path).items():
            texts = enumerate(self._references(article), 1)
            references = [Reference(text, annotator=f"{number:02}") for number, text in texts]
            yield Example(
                Document(str(name), reading.sentences(article["src"])), [], references, "test"
            )

    def ratings(self, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """As the rows of a user's table, each with its place."""
        for name, article in self._articles(path).items():
            shared = {"id": name, "text": article["src"], "references": self._references(article)}
            for system, rated in article["sys_summs"].items():
                own = {"system": system, "summary": rated["sys_summ"], "scores": rated["scores"]}
                yield f"article {name}", shared | own

    def _references(self, article: dict[str, Any]) -> list[str]:
        return article.get("ref_summs", [article["ref_summ"]]) if self.has_references else []

    def _articles(self, path: Path) -> dict[Any, Any]:
        file = path / "SUM" / self.folder / "data.pkl"
        try:
            return PlainUnpickler(io.BytesIO(file.read_bytes())).load()
        except (pickle.UnpicklingError, EOFError, ValueError) as error:
            raise InputError(f"{file}: cannot be read: {error}") from error
