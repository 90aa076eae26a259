"""A user's own topics, laid out as CL-SciSumm's are. Those without gold only get predictions."""

from collections.abc import Iterator
from pathlib import Path

from sumlab.core.documents import Example
from sumlab.corpora import Corpus, CorpusDeclaration, Reading


class Topics(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            needs_path=True, named_after_path=True, has_topics=True, has_sentences=True
        )

    def claim(self, path: Path | None) -> int:
        return 2 if path and any(path.glob("*/[Rr]eference_[Xx][Mm][Ll]")) else 0

    def read(self, reading: Reading) -> Iterator[Example]:
        from sumlab.clscisumm.topics import read_topics, topic_folders

        topics = reading.within_limit(topic_folders(reading.path), "")
        return read_topics(topics, "", reading.repairs, reading.background)
