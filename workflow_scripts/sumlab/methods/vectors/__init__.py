"""Word vectors. Each file here is one method."""

from collections.abc import Sequence

from sumlab.core.documents import Array, Example
from sumlab.methods.base import Context, Method, Model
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

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        assert context.texts is not None
        shared: dict[str, str] = {}  # one string a word keeps millions of tokens small
        training = [
            [shared.setdefault(word, word) for word in words(line)]
            for line in context.texts.training
        ]
        vocabulary, vectors = self.embed(training, context.texts.looked_up, context)
        return {"words": vocabulary, "vectors": vectors.astype("float32")}
