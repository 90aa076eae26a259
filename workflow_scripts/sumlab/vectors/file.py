"""Vectors from a GloVe or word2vec file that the user names."""

from pathlib import Path

from pydantic import PositiveInt

from sumlab.core.documents import Array
from sumlab.core.errors import InputError
from sumlab.method import Context, Declaration
from sumlab.vectors import Embedder


class File(Embedder):
    path: str  # text, with or without word2vec's header line; `.bin` is word2vec's binary form
    most_words: PositiveInt = 400_000  # such files list the most frequent words first

    def declare(self) -> Declaration:
        label = f"vectors:{Path(self.path).name}"
        return Declaration(
            environment="vectors", files=[self.path], label=label, mem_mb=3000, minutes=30
        )

    def embed(
        self, training: list[list[str]], corpus: list[str], context: Context
    ) -> tuple[list[str], Array]:
        from gensim.models import KeyedVectors
        from gensim.utils import open as open_compressed

        with open_compressed(self.path, "rb") as file:
            first = file.readline().split()
        has_header = len(first) == 2 and all(field.isdigit() for field in first)
        try:
            loaded = KeyedVectors.load_word2vec_format(
                self.path,
                binary=".bin" in Path(self.path).suffixes,
                no_header=not has_header,
                limit=self.most_words,
                unicode_errors="replace",
            )
        except (ValueError, EOFError, TypeError) as error:
            raise InputError(f"{self.path}: not a GloVe or word2vec file ({error})") from error
        rows: dict[str, int] = {}
        for word, row in loaded.key_to_index.items():
            rows.setdefault(word.casefold(), row)
        return list(rows), loaded.vectors[list(rows.values())]
