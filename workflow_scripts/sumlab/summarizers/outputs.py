"""Summaries that were made elsewhere. Unless `cut`, they are scored whatever their length."""

from pathlib import Path
from typing import Literal

from sumlab.core.documents import Document
from sumlab.core.errors import CannotWork
from sumlab.method import Context, Declaration, Model
from sumlab.summarizers import Summarizer


class Outputs(Summarizer):
    path: str
    cut: bool = False  # at the budget, for a comparison at the same length
    column: str = ""  # where a table has several that could hold the summaries
    saw: Literal["document", "with-citances", "query-guided", "gold-spans", "given-toplines"] = (
        "document"
    )

    @property
    def cuts(self) -> bool:
        return self.cut

    def declare(self) -> Declaration:
        label = f"outputs:{Path(self.path).name}"
        return Declaration(environment="corpus", files=[self.path], label=label, saw=self.saw)

    def open_model(self, context: Context) -> Model:
        from sumlab.formats.outputs import read_outputs

        # A study of an earlier release stored the texts as a model.
        return context.model or {
            "texts": read_outputs(Path(self.path), context.listing(), self.column)
        }

    def write(self, document: Document, context: Context) -> str:
        if document.id not in context.model["texts"]:
            raise CannotWork("imported summaries are scored only on the split that they cover")
        return context.model["texts"][document.id]
