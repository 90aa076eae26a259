"""No model learns from a copy or near copy of a document that it is scored on."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sumlab.core.documents import Array
from sumlab.core.folds import FINAL
from sumlab.tables.corpus import BACKGROUND, CorpusTables
from sumlab.tables.parquet import TEXT, PathLike, Table
from sumlab.text.language import words
from sumlab.text.near_copies import SKETCH_SIZE, near_copies, sketch, trigram_hashes, word_codes

# The documents that have a copy, each with one such. Their sketches let any model find those that
# it must leave out, so other folds need no new table, and no new final models.
COPIES = Table("copies", {"document_id": TEXT}, {"copy_of": TEXT, "sketch": pa.binary()})
DOCUMENTS_AT_ONCE = 500
_STORED = "<u4"


class Sketches(NamedTuple):
    ids: list[str]
    rows: Array

    def only(self, ids: Iterable[str]) -> "Sketches":
        wanted = set(ids)
        kept = [row for row, name in enumerate(self.ids) if name in wanted]
        return Sketches([self.ids[row] for row in kept], self.rows[kept])

    def copies(self, among: "Sketches | None" = None) -> dict[str, str]:
        """Each that has a copy `among` the others, with one such. None compares all of these."""
        pairs = near_copies(self.rows, among.rows if among else None)
        return {self.ids[row]: (among or self).ids[other] for row, other in pairs}


def sketches_of(corpus: CorpusTables, ids: Sequence[str]) -> Sketches:
    """Two are alike only if their own queries are equal. Citances play no part, as they may be
    made from test gold. A document without words is nobody's copy."""
    found, rows = list[str](), np.empty((len(ids), SKETCH_SIZE), _STORED)
    sentences, of_text = None, None
    for start in range(0, len(ids), DOCUMENTS_AT_ONCE):
        for document in corpus.documents(ids[start : start + DOCUMENTS_AT_ONCE]):
            if document.sentences is not sentences:  # the queries of one text share it
                sentences = document.sentences
                codes = word_codes("\n".join(sentences))
                of_text = sketch(trigram_hashes(codes)) if len(codes) else None
            if of_text is not None:
                query = zlib.crc32(" ".join(words(document.query)).encode())
                rows[len(found)] = of_text ^ np.uint32(query)
                found.append(document.id)
    return Sketches(found, rows[: len(found)])


def write_copies(corpus: CorpusTables, path: PathLike, most_of_train: int | None = None) -> None:
    """It reads texts, and no gold."""
    parts = ("train", "dev", "extra")
    learned_from = {name for part in parts for name in corpus.in_use(part, most_of_train)}
    # Word vectors learn from all of the background, which may have any training document's text.
    background = BACKGROUND.stream(corpus.folder / "background.parquet", "text_id")
    in_background = {name for rows in background for name in rows["text_id"].to_pylist()}
    learned_from |= in_background.intersection(corpus.ids("train"))
    sketches = sketches_of(corpus, sorted([*learned_from, *corpus.listing().test]))
    found = sketches.copies()
    found = {other: name for name, other in found.items()} | found
    rows = (
        {"document_id": name, "copy_of": found[name], "sketch": row.tobytes()}
        for name, row in zip(*sketches, strict=True)
        if name in found
    )
    COPIES.write(path, rows)


class Copies:
    """What each of a corpus's models must leave out."""

    def __init__(self, corpus: CorpusTables) -> None:
        table = COPIES.arrow(corpus.folder / "copies.parquet")
        rows = np.frombuffer(b"".join(table["sketch"].to_pylist()), _STORED)
        self._sketches = Sketches(table["document_id"].to_pylist(), rows.reshape(-1, SKETCH_SIZE))
        self._corpus, self._by_fold = corpus, dict[int, dict[str, str]]()
        # The splits that the final models are scored on.
        self.held_out = ["validation", "test"] if corpus.validation == "holdout" else ["test"]

    def left_out(self, fold: int = FINAL) -> dict[str, str]:
        """The documents that copy one which this fold's model is scored on, each with one such."""
        if fold not in self._by_fold:
            ids, split = self._sketches.ids, self._corpus.split
            if fold == FINAL:
                scored = [{name for name in ids if split(name) == each} for each in self.held_out]
            else:
                scored = [{name for name, k in self._corpus.folds(ids).items() if k == fold}]
            self._by_fold[fold] = dict(pair for each in scored for pair in self._of(each).items())
        return self._by_fold[fold]

    def left_out_of_any_fold(self) -> dict[str, str]:
        folds = sorted(set(self._corpus.folds(self._sketches.ids).values()))
        return dict(pair for fold in folds for pair in self.left_out(fold).items())

    def _of(self, scored: set[str]) -> dict[str, str]:
        others = (n for n in set(self._sketches.ids) - scored if self._corpus.split(n) != "test")
        return self._sketches.only(others).copies(self._sketches.only(scored))
