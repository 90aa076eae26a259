"""What is known of each n-gram of a document, for the model of its chance to be in a reference."""

import numpy as np

from sumlab.core.documents import Array, Document
from sumlab.methods.expected_rouge.ngram_rates import Rates, rate_columns
from sumlab.methods.expected_rouge.ngrams import ORDERS, HashedWords, Ngrams
from sumlab.text.language import Language

# The columns that describe the words before and after an n-gram.
OF_NEIGHBOURS = ("idf", "rate_in_references", "log_count", "tf_idf", "share_of_salience")


class DocumentNgrams:
    """A document's n-grams, with what can be said of them without a model."""

    def __init__(self, document: Document, language: Language) -> None:
        words = HashedWords(document.sentences, language)
        self.orders = {order: Ngrams(words, order) for order in ORDERS}
        self.tokens, self.place = words.lengths, words.place
        self.is_stopword = np.array([word in language.stopwords for word in words.texts], bool)
        self.letters = np.array([0 if word.isdigit() else len(word) for word in words.texts])
        self.in_abstract = np.isin(words.sentence, document.abstract)
        title = HashedWords([document.title], language)
        self.in_title = {n: Ngrams(title, n).counts_of(self.orders[n].keys) for n in ORDERS}
        # By order: further columns, for a corpus with queries or with several sources.
        self.more: dict[int, dict[str, Array]] = {order: {} for order in ORDERS}


def gram_columns(found: DocumentNgrams, sentences: Array, rates: Rates) -> dict[int, Array]:
    """For each order, a row for each distinct n-gram. The last of `sentences` is salience."""
    named = {n: _own_columns(found, n, sentences[:, -1], rates[n]) for n in ORDERS}
    own = {n: np.column_stack(list(named[n].values())) for n in ORDERS}
    # For each word where it stands. The last row is for what lies before and after the text.
    unigrams = found.orders[1]
    by_word = np.zeros((len(found.place) + 1, own[1].shape[1]))
    by_word[unigrams.word] = own[1][unigrams.gram]
    as_neighbour = by_word[:, [list(named[1]).index(name) for name in OF_NEIGHBOURS]]
    columns = {}
    for order, grams in found.orders.items():
        parts = [own[order], grams.largest(sentences[grams.sentence])]
        for offset in range(order):
            word = grams.first(grams.word) + offset
            parts += [found.is_stopword[word], found.letters[word]]
            if order > 1:
                parts.append(by_word[word])
        for neighbour in (grams.word - 1, grams.word + order):
            parts.append(grams.total(as_neighbour[neighbour]) / grams.counts[:, None])
        columns[order] = np.column_stack(parts).astype(np.float32)
    return columns


def _own_columns(
    found: DocumentNgrams, order: int, salience: Array, rates: dict[str, Array]
) -> dict[str, Array]:
    grams, word_count = found.orders[order], max(len(found.place), 1)
    idf, rate, mean_count = rate_columns(grams.keys, rates).T
    share_of_salience = salience**2 / max((salience**2).sum(), 1e-9)
    places, first_word = found.place[grams.word], grams.first(grams.word)
    return {
        "idf": idf,
        "rate_in_references": rate,
        "log_count": np.log(grams.counts),
        "tf_idf": np.log1p(grams.counts) * idf,
        "share_of_salience": grams.total(share_of_salience[grams.sentence]),
        "count_in_references": mean_count,
        "salience": grams.total(salience[grams.sentence]),
        "frequency": grams.counts / word_count,
        "in_title": found.in_title[order],
        "in_abstract": grams.total(found.in_abstract[grams.word].astype(int)),
        "log_first_position": np.log1p(first_word),
        "first_position": first_word / word_count,
        "last_position": grams.largest(grams.word) / word_count,
        "place_in_sentence": grams.total(places) / grams.counts,
        "share_of_sentence_before": grams.total(places / found.tokens[grams.sentence])
        / grams.counts,
        **found.more[order],
    }
