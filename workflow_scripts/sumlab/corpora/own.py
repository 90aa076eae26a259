"""A user's own corpus: a table, a paper, a text, or a folder of them."""

from collections.abc import Iterator
from pathlib import Path

from sumlab.core.documents import Example
from sumlab.corpora import Corpus, CorpusDeclaration, Reading


class Own(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            needs_path=True, named_after_path=True, cuts_references=True, threads=8
        )

    def claim(self, path: Path | None) -> int:
        return 1 if path else 0

    def read(self, reading: Reading) -> Iterator[Example]:
        from sumlab.reading.corpus import read_own

        reader = reading.record_reader()
        return read_own(
            reading.path, reader, reading.repairs, reading.limit, reading.workers, reading.skipped
        )
