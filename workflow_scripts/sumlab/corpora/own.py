"""A user's own corpus: a table of records, or a folder of text files or of such tables."""

from pathlib import Path

from sumlab.core.documents import Example
from sumlab.corpora import Corpus, CorpusDeclaration, Reading


class Own(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(needs_path=True, named_after_path=True, threads=8)

    def claim(self, path: Path | None) -> int:
        return 1 if path else 0

    def read(self, reading: Reading) -> list[Example]:
        from sumlab.formats.own import read_own

        contents = read_own(
            reading.path, reading.columns, reading.language, reading.limit, reading.workers
        )
        reading.repairs.rows += contents.repairs.rows
        return contents.examples
