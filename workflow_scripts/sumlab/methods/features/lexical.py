"""Word and character similarities of each (citance, sentence) pair."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.features import Featurizer
from sumlab.text.language import words


class Lexical(Featurizer):
    def declare(self) -> Declaration:
        return Declaration(requires=["queries"])

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        import numpy as np

        from sumlab.core.rounding import product
        from sumlab.methods.learning.similarity_forms import similarity_columns, standardized
        from sumlab.text.citance_focus import focused_terms
        from sumlab.text.citance_terms import pair_counts
        from sumlab.text.vector_space import bm25, count_terms, idf, ngrams, tfidf_cosine, unit_rows

        language = context.language
        queries, sentences = pair_counts(document, language.terms)
        asked, offered, weights = np.sign(queries), np.sign(sentences), idf(sentences)
        shared = product(asked * weights, offered.T)
        plain = bm25(asked, sentences)
        characters = tfidf_cosine(*pair_counts(document, _character_grams))
        bigrams = pair_counts(document, lambda text: ngrams([*map(language.stem, words(text))], 2))

        focused = [focused_terms(query, language) for query in document.queries]
        terms = [[term] for weighted in focused for term, _ in weighted]
        single, counts = count_terms(terms, [language.terms(text) for text in document.sentences])
        emphasis = np.zeros((len(focused), single.shape[1]))
        rows = np.repeat(np.arange(len(focused)), [len(weighted) for weighted in focused])
        nearness = np.array([weight for weighted in focused for _, weight in weighted])
        np.maximum.at(emphasis, rows, single * nearness[:, None])

        # Citances that say the same thing cite the same sentences.
        vectors = unit_rows(asked * weights)
        alike = product(vectors, vectors.T) ** 2 * (1 - np.eye(len(vectors)))
        return {
            **similarity_columns("bm25", plain),
            **similarity_columns("tfidf", tfidf_cosine(queries, sentences)),
            **similarity_columns("characters", characters),
            **similarity_columns("focused", bm25(emphasis, counts)),
            "bm25": plain,
            "characters": characters,
            "bigrams": bm25(np.sign(bigrams[0]), bigrams[1]),
            "distinctive": standardized(bm25(asked * idf(queries), sentences)),
            "like_citances": product(alike, standardized(plain))
            / (alike.sum(axis=1, keepdims=True) + 0.05),
            "citance_covered": shared / np.maximum(product(asked, weights), 1)[:, None],
            "sentence_covered": shared / np.maximum(product(offered, weights), 1),
            "best_characters": np.broadcast_to(characters.max(axis=1, keepdims=True), plain.shape),
        }


def _character_grams(text: str) -> list[str]:
    """Without spaces, since text from PDFs splits and joins words at will."""
    letters = "".join(words(text))
    return [letters[start : start + 5] for start in range(len(letters) - 4)]
