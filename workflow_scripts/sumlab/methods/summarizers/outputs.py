"""Summaries that were made elsewhere. Only `overflow: cut` holds them to the budget."""

from pathlib import Path
from typing import Literal

from sumlab.core.documents import Document
from sumlab.core.errors import CannotWork
from sumlab.methods.base import Context, Declaration, Model
from sumlab.methods.summarizers import Summarizer


def _parameter_for(field: str) -> str:
    return f"`{'id_column' if field == 'id' else 'column'}` in its config entry"


class Outputs(Summarizer):
    path: str
    column: str = ""  # where a table has several that could hold the summaries
    id_column: str = ""
    encoding: str | None = None
    saw: Literal["document", "with-citances", "query-guided", "gold-spans", "given-toplines"] = (
        "document"
    )

    def declare(self) -> Declaration:
        label = f"outputs:{Path(self.path).name}"
        return Declaration(environment="corpus", files=[self.path], label=label, saw=self.saw)

    def open_model(self, context: Context) -> Model:
        from sumlab.reading.outputs import OutputsFile

        named = {"output": self.column, "id": self.id_column}
        columns = {field: name for field, name in named.items() if name}
        file = OutputsFile(Path(self.path), columns, self.encoding, _parameter_for)
        return {"texts": file.summaries(context.listing())}

    def write(self, document: Document, context: Context) -> str:
        if document.id not in context.model["texts"]:
            raise CannotWork("imported summaries are scored only on the split that they cover")
        return context.model["texts"][document.id]
