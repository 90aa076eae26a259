"""Sentences at random."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class Random(Summarizer):
    def declare(self) -> Declaration:
        return Declaration(random=True, is_chance=True)

    def predict(self, document: Document, context: Context) -> Array:
        return context.rng(document.id).random(len(document.sentences))
