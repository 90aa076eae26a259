"""Vectors from a GloVe or word2vec file that the user names."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pydantic import PositiveInt

from sumlab.core.documents import Array
from sumlab.core.errors import InputError
from sumlab.methods.base import Context, Declaration
from sumlab.methods.vectors import Embedder

FASTTEXT_MAGIC = 793712314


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
        import numpy as np

        is_binary = ".bin" in Path(self.path).suffixes
        vectors: dict[str, Array] = {}
        for word, vector in islice(self._binary() if is_binary else self._text(), self.most_words):
            vectors.setdefault(word.casefold(), vector)
        if not vectors:
            raise InputError(f"{self.path}: holds no vector")
        return list(vectors), np.array(list(vectors.values()))

    def _binary(self) -> Iterator[tuple[str, Array]]:
        from gensim.models import KeyedVectors
        from gensim.utils import open as open_compressed

        with open_compressed(self.path, "rb") as file:
            if int.from_bytes(file.read(4), "little") == FASTTEXT_MAGIC:
                raise InputError(
                    f"{self.path}: a fastText model; name the .vec file that comes with it"
                )
        try:
            loaded = KeyedVectors.load_word2vec_format(
                self.path, binary=True, limit=self.most_words, unicode_errors="replace"
            )
        except (ValueError, EOFError, TypeError) as error:
            raise InputError(f"{self.path}: not a binary word2vec file ({error})") from error
        return ((word, loaded.vectors[row]) for word, row in loaded.key_to_index.items())

    def _text(self) -> Iterator[tuple[str, Array]]:
        import numpy as np
        from gensim.utils import open as open_compressed

        dimensions = 0
        with open_compressed(self.path, "rb") as file:
            for number, line in enumerate(file, 1):
                fields = line.removeprefix(BOM_UTF8).split()
                is_header = not dimensions and len(fields) == 2 and all(map(bytes.isdigit, fields))
                if not fields or is_header:
                    continue
                dimensions = dimensions or len(fields) - 1
                # A few of GloVe's words hold spaces, so the numbers are counted from the end.
                word, numbers = fields[:-dimensions], fields[-dimensions:]
                try:
                    if not word or not dimensions or all(map(_is_number, word[1:] or [b"x"])):
                        raise ValueError
                    yield b" ".join(word).decode(errors="replace"), np.array(numbers, "float32")
                except ValueError:
                    wanted = f"{dimensions} numbers" if dimensions else "numbers"
                    raise InputError(
                        f"{self.path}, line {number}: expected a word and {wanted}"
                    ) from None


def _is_number(field: bytes) -> bool:
    return re.fullmatch(rb"[-+]?\d*\.\d+(e[-+]?\d+)?", field) is not None
