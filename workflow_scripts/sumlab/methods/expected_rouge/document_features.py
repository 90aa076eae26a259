"""A document as `expected-rouge` sees it: its n-grams and sentences, with their features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Model
from sumlab.methods.expected_rouge.locating import locate
from sumlab.methods.expected_rouge.ngram_chances import DocumentFeatures
from sumlab.methods.expected_rouge.ngram_features import DocumentNgrams
from sumlab.methods.expected_rouge.ngrams import HashedWords, Ngrams
from sumlab.methods.expected_rouge.reach import PASSAGE
from sumlab.methods.expected_rouge.sentence_model import sentence_features
from sumlab.methods.expected_rouge.source_agreement import share_of_sources, source_columns
from sumlab.methods.learning.feature_matrices import sentence_matrix
from sumlab.methods.learning.sentence_vectors import embeddings_of


@dataclass
class FeatureExtractor:
    """Turns a document into the model's input, by the summarizer's settings."""

    context: Context
    tables: Sequence[str]
    embeddings: str
    located_words: int | None  # for a model that does not say
    use_query: bool

    def as_asked(self, document: Document) -> Document:
        return document if self.use_query else replace(document, query="", queries=[])

    def table_features(self, document: Document) -> Array:
        return sentence_matrix(document, self.context, self.tables)

    def extract(self, document: Document, model: Model) -> tuple[DocumentFeatures, Array]:
        """With the positions of the sentences that it holds: all, unless it locates some."""
        context, language = self.context, self.context.language
        features, positions = self.table_features(document), np.arange(len(document.sentences))
        whole: dict[int, Ngrams] = {}
        if "locator" in model:
            words = model.get("located_words") or self.located_words or PASSAGE
            document, positions, features, whole = locate(
                self.as_asked(document), features, model["locator"], words, language
            )
        grams = DocumentNgrams(document, language)
        for order, in_the_whole in whole.items():
            own, query = grams.orders[order], Ngrams(HashedWords([document.query], language), order)
            total = in_the_whole.counts_of(own.keys)
            grams.more[order] = {
                "in_query": query.counts_of(own.keys),
                "in_the_whole": total,
                "share_located": own.counts / total,
            }
        if model.get("has_sources"):
            sources = np.array(document.sources)
            features = np.hstack([features, source_columns(grams.orders, sources)])
            for order, own in grams.orders.items():
                grams.more[order]["share_of_sources"] = share_of_sources(own, sources)
        vectors = (
            embeddings_of(document, context, self.embeddings)[positions]
            if self.embeddings
            else None
        )
        sentences = sentence_features(list(grams.orders.values()), features, vectors)
        return DocumentFeatures(grams, sentences), positions
