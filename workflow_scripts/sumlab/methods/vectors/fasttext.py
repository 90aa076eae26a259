"""fastText (Bojanowski et al. 2017), by the fasttext library or by gensim's stand-in for it."""

import tempfile
from pathlib import Path
from typing import Any, Literal

from pydantic import PositiveInt

from sumlab.core.documents import Array
from sumlab.core.errors import InputError
from sumlab.methods.base import Context, Declaration
from sumlab.methods.vectors.word2vec import Word2Vec
from sumlab.text.language import words


class FastText(Word2Vec):
    backend: Literal["gensim", "fasttext"] = "gensim"
    skipgram: bool = True
    buckets: PositiveInt = 100_000  # the libraries' 2,000,000 take 1.6 GB at 200 dimensions

    def declare(self) -> Declaration:
        return Declaration(
            environment="vectors", label=f"fasttext:{self.backend}", mem_mb=2500, minutes=60
        )

    def embed(
        self, training: list[list[str]], corpus: list[str], context: Context
    ) -> tuple[list[str], Array]:
        import gensim.models
        import numpy as np

        if self.backend == "gensim":
            model = self.train_gensim(
                gensim.models.FastText, training, context, bucket=self.buckets
            )
            known = model.index_to_key
        else:
            model = self._train_with_library(training)
            known = model.words
        # Subwords give a vector to the corpus's rare and unseen words too.
        vocabulary = sorted({*known, *(word for text in corpus for word in words(text))})
        return vocabulary, np.stack([model[word] for word in vocabulary])

    def _train_with_library(self, training: list[list[str]]) -> Any:
        """The library's Python interface takes no seed; on one thread it repeats itself exactly."""
        try:
            import fasttext
        except ImportError:
            raise InputError(
                "`backend: fasttext` needs its conda environment: add --sdm conda"
            ) from None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "corpus.txt")
            path.write_text("".join(" ".join(line) + "\n" for line in training), "utf-8")
            return fasttext.train_unsupervised(
                str(path),
                model="skipgram" if self.skipgram else "cbow",
                dim=self.dimensions,
                epoch=self.epochs,
                ws=self.window,
                minCount=self.min_count,
                bucket=self.buckets,
                thread=1,
            )
