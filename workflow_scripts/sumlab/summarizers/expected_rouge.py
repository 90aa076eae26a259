"""Learn each n-gram's chance of being in a reference, and take the best expected ROUGE.

It descends from concept coverage (Gillick and Favre 2009; Li, Qian and Liu 2013).
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import Field, PositiveInt

from sumlab.core.documents import Array, Document, Example
from sumlab.core.errors import CannotWork
from sumlab.method import Context, Declaration, Model, Need
from sumlab.summarizers import Summarizer

if TYPE_CHECKING:
    from sumlab.learning.gramchances import Analysed

# It learns from documents up to this many words in all, which keeps a job under 2 GB.
MOST_TRAINING_WORDS = 3_000_000


class ExpectedRouge(Summarizer):
    features: tuple[str, ...] = Field(("structure",), min_length=1)  # tables of sentence features
    embeddings: str = ""  # a table of sentence embeddings
    bigrams: float = Field(0.7, ge=0, le=1)  # the weight of ROUGE-2; ROUGE-1 has the rest
    rounds: PositiveInt = 400
    steps: int = Field(2000, ge=0)  # of the search, for each document; 0 chooses greedily

    def declare(self) -> Declaration:
        tables = [*self.features, *filter(None, [self.embeddings])]
        return Declaration(
            environment="learning",
            needs=[Need("features", name) for name in tables],
            requires=["references"],
            mem_mb=2000,
            fit_minutes=30,
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        from sumlab.core.streams import stream_seed
        from sumlab.learning.gramchances import fit_chances, labelled

        documents, words = [], 0
        # In an order that is no accident of the ids, since the last ones may be left out.
        for example in sorted(examples, key=lambda each: stream_seed(each.document.id)):
            if example.summaries() and words < MOST_TRAINING_WORDS:
                document = self._analysed(example.document, context)
                documents.append(labelled(document, example.summaries(), context.language))
                words += document.grams.tokens.sum()
        if len(documents) < 2:
            raise CannotWork("a fold has fewer than two training documents with references")
        return fit_chances(documents, self.rounds, context.stream())

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.learning.extracts import scores_of_best_extract, weighted
        from sumlab.learning.gramchances import chances

        analysed = self._analysed(document, context)
        wanted = weighted(analysed.grams.orders, chances(analysed, context.model), self.bigrams)
        reference_tokens, budget = (
            context.model["reference_tokens"],
            self.selector_for(context).budget,
        )
        return scores_of_best_extract(
            document.sentences, wanted, reference_tokens, budget, self.steps
        )

    def _analysed(self, document: Document, context: Context) -> "Analysed":
        from sumlab.learning.gramchances import Analysed
        from sumlab.learning.gramfeatures import DocumentGrams
        from sumlab.learning.pairs import sentence_matrix
        from sumlab.learning.sentencemodel import sentences_of
        from sumlab.learning.similarity import embeddings_of

        grams = DocumentGrams(document, context.language)
        features = sentence_matrix(document, context, self.features)
        embeddings = embeddings_of(document, context, self.embeddings) if self.embeddings else None
        return Analysed(grams, sentences_of(list(grams.orders.values()), features, embeddings))
