"""Jadavpur's three n-gram measures, and the cosine of binary word vectors."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.features import Featurizer
from sumlab.text.language import words


class Jadavpur(Featurizer):
    def declare(self) -> Declaration:
        return Declaration(requires=["queries"])

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        import numpy as np

        from sumlab.core.rounding import product, settled
        from sumlab.text.vector_space import count_terms, ngrams, unit_rows

        citances = [words(query.text) for query in document.queries]
        sentences = [words(sentence) for sentence in document.sentences]

        def counts(n: int) -> tuple[Array, Array]:
            return count_terms(
                *([ngrams(text, n) for text in side] for side in (citances, sentences))
            )

        asked, offered = map(np.sign, counts(3))
        shared, sizes = asked @ offered.T, asked.sum(axis=1, keepdims=True)
        asked_words, offered_words = map(np.sign, counts(1))

        # The citance under each sentence's add-one bigram model, as a mean log probability.
        asked_pairs, offered_pairs = counts(2)
        asked_firsts, offered_firsts = count_terms(
            [c[:-1] for c in citances], [s[:-1] for s in sentences]
        )
        vocabulary = max(len({word for sentence in sentences for word in sentence}), 1) + 1
        log_probability = asked_pairs @ np.log1p(offered_pairs, dtype=float).T
        log_probability -= asked_firsts @ np.log(offered_firsts + vocabulary, dtype=float).T
        bigrams = asked_pairs.sum(axis=1, keepdims=True)
        return {
            "jaccard": shared / np.maximum(sizes + offered.sum(axis=1) - shared, 1),
            "containment": shared / np.maximum(sizes, 1),
            # Against the uniform model, so that papers of any vocabulary are alike.
            "language_model": settled(
                log_probability / np.maximum(bigrams, 1) + np.log(vocabulary) * (bigrams > 0)
            ),
            "cosine": product(unit_rows(asked_words), unit_rows(offered_words).T),
        }
