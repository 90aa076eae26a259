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
