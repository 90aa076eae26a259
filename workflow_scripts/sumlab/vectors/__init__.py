"""Word vectors. Each file here is one method."""

from collections.abc import Sequence
from dataclasses import replace

from sumlab.core.documents import Array, Example
from sumlab.method import Context, Declaration, Method, Model
from sumlab.text.language import words


class Embedder(Method):
    def embed(
        self, training: list[list[str]], corpus: list[str], context: Context
    ) -> tuple[list[str], Array]:
        """Words and their vectors.

        `training` is the words of each sentence that may be trained on, which leaves the test
        documents out. `corpus` is every sentence and citance that will be looked up.
        """
        raise NotImplementedError

    def declaration(self) -> Declaration:
        return replace(self.declare(), cross_validated=False)

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        tables = context.corpus
        assert tables is not None
        dev, extra, test = (tables.documents(tables.ids(p)) for p in ("dev", "extra", "test"))
        lines = [line for text in tables.background() for line in text.split("\n")]
        lines += [sentence for document in dev + extra for sentence in document.sentences]
        wanted = [
            text
            for document in dev + test
            for text in document.sentences + [query.text for query in document.queries]
        ]
        shared: dict[str, str] = {}  # one string a word keeps millions of tokens small
        training = [[shared.setdefault(word, word) for word in words(line)] for line in lines]
        vocabulary, vectors = self.embed(training, wanted, context)
        return {"words": vocabulary, "vectors": vectors.astype("float32")}


class WordVectors:
    def __init__(self, model: Model) -> None:
        self._index = {word: row for row, word in enumerate(model["words"])}
        self._vectors = model["vectors"]
        self.dimensions: int = self._vectors.shape[1]

    def rows(self, tokens: Sequence[str]) -> Array:
        """The vectors of the known tokens."""
        return self._vectors[[self._index[token] for token in tokens if token in self._index]]

    def unit_table(self, vocabulary: Sequence[str]) -> Array:
        """One unit vector a word; zero for an unknown one."""
        import numpy as np

        from sumlab.text.vectorspace import unit_rows

        rows = np.array([self._index.get(word, -1) for word in vocabulary], int)
        return unit_rows(self._vectors[rows]) * (rows >= 0)[:, None]

    def means(self, texts: Sequence[str]) -> Array:
        """Each text's mean word vector; zero where no word is known."""
        import numpy as np

        means = np.zeros((len(texts), self.dimensions), np.float32)
        for row, text in enumerate(texts):
            if len(known := self.rows(words(text))):
                means[row] = known.mean(axis=0)
        return means

    def cosines(self, first: Sequence[str], second: Sequence[str]) -> Array:
        from sumlab.text.vectorspace import unit_rows

        return unit_rows(self.means(first)) @ unit_rows(self.means(second)).T
