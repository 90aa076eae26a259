"""Word2Vec (Mikolov et al. 2013), by gensim."""

from collections import Counter
from itertools import chain
from typing import Any

from pydantic import PositiveInt

from sumlab.core.documents import Array
from sumlab.core.errors import CannotWork
from sumlab.core.random_streams import stream_seed
from sumlab.methods.base import Context, Declaration
from sumlab.methods.vectors import Embedder


class Word2Vec(Embedder):
    dimensions: PositiveInt = 200
    epochs: PositiveInt = 5
    window: PositiveInt = 5
    min_count: PositiveInt = 5
    skipgram: bool = False

    def declare(self) -> Declaration:
        return Declaration(environment="vectors", label="word2vec:gensim", mem_mb=2000, minutes=30)

    def embed(
        self, training: list[list[str]], corpus: list[str], context: Context
    ) -> tuple[list[str], Array]:
        import gensim.models

        vectors = self.train_gensim(gensim.models.Word2Vec, training, context)
        return vectors.index_to_key, vectors.vectors

    def train_gensim(
        self, kind: Any, training: list[list[str]], context: Context, **more: Any
    ) -> Any:
        """One worker and a fixed hash function make gensim repeatable."""
        from gensim.models.callbacks import CallbackAny2Vec

        from sumlab.core.progress import progress

        if max(Counter(chain.from_iterable(training)).values(), default=0) < self.min_count:
            raise CannotWork(f"no word occurs {self.min_count} times, as word vectors need")
        epochs = progress(range(self.epochs), f"{context.method}: epochs")

        class Progress(CallbackAny2Vec):
            def on_epoch_begin(self, model: Any) -> None:
                next(epochs)

        return kind(
            training,
            vector_size=self.dimensions,
            epochs=self.epochs,
            window=self.window,
            min_count=self.min_count,
            sg=self.skipgram,
            seed=context.stream(),
            workers=1,
            hashfxn=stream_seed,
            callbacks=[Progress()],
            **more,
        ).wv
