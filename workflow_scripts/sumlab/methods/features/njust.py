"""NJUST's nine similarities, and what its negative sampling and its noun filter go by."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.features import Featurizer
from sumlab.text.language import words

VECTORS = (Need("vectors", "word2vec"), Need("vectors", "fasttext"))


class Njust(Featurizer):
    def declare(self) -> Declaration:
        return Declaration(environment="learning", needs=VECTORS, requires=["queries"])

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        from sumlab.text.njust_similarities import nine_similarities
        from sumlab.text.tagging import NOUNS, words_tagged
        from sumlab.text.vector_space import count_terms

        citances = [query.text for query in document.queries]
        sides = (citances, document.sentences)
        word2vec, fasttext = (context.vectors(need.name) for need in VECTORS)
        asked, offered = count_terms(
            *([words_tagged(text, NOUNS) for text in side] for side in sides)
        )
        nine = nine_similarities(
            [*map(words, citances)], [*map(words, document.sentences)], word2vec, fasttext
        )
        return nine | {"shares_noun": asked @ offered.T > 0}
