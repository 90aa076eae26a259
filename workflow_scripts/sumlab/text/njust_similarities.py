"""The nine similarities of NJUST 2020 (its Table 2), for every pair of two lists of texts."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from sumlab.core.compiling import call, kernel
from sumlab.core.documents import Array
from sumlab.core.rounding import product
from sumlab.text.vector_space import Terms
from sumlab.text.word_vectors import WordVectors

NINE = (
    "jaccard", "dice", "word_overlap", "bigram_overlap", "subsequence", "substring",
    "levenshtein", "word2vec", "fasttext",
)  # fmt: skip


def nine_similarities(
    queries: Terms, sentences: Terms, word2vec: WordVectors, fasttext: WordVectors
) -> dict[str, Array]:
    """Each is (queries, sentences). A mean over no word pair is 0."""
    numbers: dict[str, int] = {}
    texts = [*queries, *sentences]
    ids = np.array([numbers.setdefault(word, len(numbers)) for text in texts for word in text], int)
    starts = np.cumsum([0, *map(len, texts)])
    vocabulary, count = list(numbers), len(queries)
    shared, bigrams, subsequence, substring = call(
        _overlaps, ids, starts, count, len(numbers), seconds=3e-7 * starts[count] * len(ids)
    )
    sizes = np.array([len(set(text)) for text in texts])
    both = np.add.outer(sizes[:count], sizes[count:])

    # A mean over word pairs is the product of the two texts' word distributions.
    lengths = np.diff(starts)
    shares = csr_array(
        (np.repeat(1 / np.maximum(lengths, 1), lengths), ids, starts), (len(texts), len(numbers))
    )
    asked = int(ids[: starts[count]].max(initial=-1)) + 1  # the queries' words were numbered first
    distances = cdist(vocabulary[:asked], vocabulary, scorer=Levenshtein.distance, dtype=np.float32)
    levenshtein = (shares[count:] @ (shares[:count, :asked] @ distances).T).T
    cosines = []
    for vectors in (word2vec, fasttext):
        units = vectors.unit_table(vocabulary)
        known = shares @ units.any(axis=1).astype(float)
        means = shares @ units / np.maximum(known, 1e-12)[:, None]
        cosines.append(product(means[:count], means[count:].T))
    columns = (shared / np.maximum(both - shared, 1), 2 * shared / np.maximum(both, 1), shared)
    return dict(
        zip(NINE, (*columns, bigrams, subsequence, substring, levenshtein, *cosines), strict=True)
    )


@kernel
def _overlaps(ids: Array, starts: Array, queries: int, vocabulary: int) -> Array:
    """Shared words, shared bigrams, and the longest common subsequence and substring."""
    found = np.zeros((4, queries, len(starts) - 1 - queries))
    for query in range(queries):
        first = ids[starts[query] : starts[query + 1]]
        # Where each word first stands, which names it; bigrams are named by two such places.
        place = np.full(vocabulary, -1)
        for at in range(len(first) - 1, -1, -1):
            place[first[at]] = at
        word_seen, bigram_seen = np.full(len(first), -1), np.full((len(first), len(first)), -2)
        for at in range(1, len(first)):
            bigram_seen[place[first[at - 1]], place[first[at]]] = -1
        longest, run = np.zeros(len(first) + 1, np.int64), np.zeros(len(first) + 1, np.int64)
        for sentence in range(found.shape[2]):
            longest[:], before = 0, -1
            for word in ids[starts[queries + sentence] : starts[queries + sentence + 1]]:
                here = place[word]
                if here >= 0:
                    found[0, query, sentence] += word_seen[here] < sentence
                    word_seen[here] = sentence
                    if before >= 0 and -1 <= bigram_seen[before, here] < sentence:
                        found[1, query, sentence] += 1
                        bigram_seen[before, here] = sentence
                    diagonal = diagonal_run = best_run = 0
                    for at in range(1, len(first) + 1):
                        above, above_run = longest[at], run[at] if before >= 0 else 0
                        same = first[at - 1] == word
                        longest[at] = diagonal + 1 if same else max(above, longest[at - 1])
                        run[at] = diagonal_run + 1 if same else 0
                        diagonal, diagonal_run, best_run = above, above_run, max(best_run, run[at])
                    found[3, query, sentence] = max(found[3, query, sentence], best_run)
                before = here
            found[2, query, sentence] = longest[-1]
    return found
