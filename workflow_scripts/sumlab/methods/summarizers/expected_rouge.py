"""Learn each n-gram's chance of being in a reference, and take the best expected ROUGE.

It descends from concept coverage (Gillick and Favre 2009; Li, Qian and Liu 2013).
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import Field, PositiveInt

from sumlab.core.documents import Array, Document, Example
from sumlab.core.errors import CannotWork
from sumlab.core.folds import groups_of
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.summarizers import Summarizer

if TYPE_CHECKING:
    from sumlab.methods.expected_rouge.document_features import FeatureExtractor

# It learns from documents up to this many words in all, which keeps a job under 2 GB.
MOST_TRAINING_WORDS = 3_000_000


class ExpectedRouge(Summarizer):
    features: tuple[str, ...] = Field(("structure",), min_length=1)  # tables of sentence features
    embeddings: str = ""  # a table of sentence embeddings
    bigrams: float = Field(0.7, ge=0, le=1)  # the weight of ROUGE-2; ROUGE-1 has the rest
    rounds: PositiveInt = 400
    steps: int = Field(2000, ge=0)  # of the search, for each document; 0 chooses greedily
    # In a corpus with queries, it first locates this many words, and summarizes those. Without a
    # number, a trial on the training documents chooses between 1,000 and the whole text.
    located_words: PositiveInt | None = None
    use_query: bool = True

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
        from sumlab.core.random_streams import stream_seed

        # In an order that is no accident of the ids, since the last ones may be left out.
        examples = [example for example in examples if example.summaries()]
        group_of = groups_of(examples)
        examples.sort(key=lambda each: stream_seed(group_of[each.document.id]))
        model = self._locating(examples, context)
        if "locator" in model:
            model["located_words"] = self.located_words or self._best_reach(examples, context)
        return self._with_chances(model, examples, context, MOST_TRAINING_WORDS, self.rounds)

    def _locating(self, examples: Sequence[Example], context: Context) -> Model:
        """The start of a model: what decides which sentences and features the rest of it sees."""
        from sumlab.methods.expected_rouge.locating import fit_locator

        extractor, model = self._extractor(context), Model()
        if any(example.document.query for example in examples):
            asked = [replace(each, document=extractor.as_asked(each.document)) for each in examples]
            model["locator"] = fit_locator(
                asked, extractor.table_features, context.language, context.stream()
            )
        if any(any(example.document.sources) for example in examples):
            model["has_sources"] = True
        return model

    def _with_chances(
        self, model: Model, examples: Sequence[Example], context: Context, words: int, rounds: int
    ) -> Model:
        """It learns from the first examples, up to so many words."""
        from sumlab.methods.expected_rouge.ngram_chances import fit_chances, training_document

        extractor, group_of, documents, groups = (
            self._extractor(context),
            groups_of(examples),
            [],
            [],
        )
        for example in examples:
            if words > 0:
                document, _ = extractor.extract(example.document, model)
                documents.append(training_document(document, example.summaries(), context.language))
                groups.append(group_of[example.document.id])
                words -= document.grams.tokens.sum()
        if len(set(groups)) < 2:
            raise CannotWork("a fold has fewer than two training documents with references")
        return model | fit_chances(documents, groups, rounds, context.stream())

    def _best_reach(self, examples: Sequence[Example], context: Context) -> int:
        """An answer may lie in one passage, or be spread over its text. A small model for each case
        is fitted on some of the training groups, and scored on the others."""
        from sumlab.methods.expected_rouge import reach

        learning, held_out = reach.trial_split(examples)
        if not held_out:
            return reach.PASSAGE
        start, greedy = self._locating(learning, context), self.model_copy(update={"steps": 0})
        selector, rounds = self.selector_for(context), min(self.rounds, reach.TRIAL_ROUNDS)

        def score(words: int) -> float:
            model = start | {"located_words": words}
            model = self._with_chances(model, learning, context, reach.TRIAL_WORDS, rounds)
            trial, total = replace(context, model=model), 0.0
            for each in held_out:
                scores = greedy.predict(each.document, trial)
                summary = selector.summary(each.document.sentences, scores, context.language)
                total += reach.rouge(summary.text, each.summaries(), self.bigrams, context.language)
            return total

        return max((reach.PASSAGE, reach.WHOLE), key=score)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.methods.expected_rouge.ngram_chances import chances
        from sumlab.methods.expected_rouge.sentence_scores import (
            expected_hits,
            scores_of_best_extract,
        )

        model, budget = context.model, self.selector_for(context).budget
        features, positions = self._extractor(context).extract(document, model)
        expected = expected_hits(features.grams.orders, chances(features, model), self.bigrams)
        sentences = [document.sentences[position] for position in positions]
        scores = np.full(len(document.sentences), -np.inf)
        scores[positions] = scores_of_best_extract(
            sentences, expected, model["reference_tokens"], budget, self.steps
        )
        return scores

    def reads_query(self, model: Model) -> bool:
        return self.use_query and "locator" in model

    def _extractor(self, context: Context) -> "FeatureExtractor":
        from sumlab.methods.expected_rouge.document_features import FeatureExtractor

        return FeatureExtractor(
            context, self.features, self.embeddings, self.located_words, self.use_query
        )
