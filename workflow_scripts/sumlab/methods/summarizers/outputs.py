"""Summaries that were made elsewhere. Only `overflow: cut` holds them to the budget."""

from pathlib import Path
from typing import Literal

from pydantic import PositiveInt

from sumlab.core.documents import Document
from sumlab.core.errors import CannotWork, InputError
from sumlab.methods.base import Context, Declaration, Model
from sumlab.methods.summarizers import Summarizer
from sumlab.reading.samples import files_named


def _parameter_for(field: str) -> str:
    return f"`{'id_column' if field == 'id' else 'column'}` in its config entry"


class Outputs(Summarizer):
    path: str
    column: str = ""  # where a table has several that could hold the summaries
    id_column: str = ""
    encoding: str | None = None
    samples: PositiveInt = 1  # how many summaries of each document there are; each is a seed
    saw: Literal["document", "with-citances", "query-guided", "gold-spans", "given-toplines"] = (
        "document"
    )

    def declare(self) -> Declaration:
        return Declaration(
            environment="corpus",
            files=list(map(str, files_named(Path(self.path)))),
            label=f"outputs:{Path(self.path).name}",
            saw=self.saw,
            samples=self.samples if self.samples > 1 else 0,
        )

    def open_model(self, context: Context) -> Model:
        from sumlab.reading.outputs import OutputsFile

        named = {"output": self.column, "id": self.id_column}
        columns = {field: name for field, name in named.items() if name}
        found = [
            sample
            for path in files_named(Path(self.path))
            for sample in OutputsFile(path, columns, self.encoding, _parameter_for).samples()
        ]
        if len(found) != self.samples:
            raise InputError(
                f"{self.path}: holds {len(found)} of each document's summaries, but `samples` is "
                f"{self.samples}; set `samples: {len(found)}` in its config entry"
            )
        return {"samples": [sample.summaries(context.listing()) for sample in found]}

    def write(self, document: Document, context: Context) -> str:
        texts = context.model["samples"][context.seed - 1 if self.samples > 1 else 0]
        if document.id not in texts:
            raise CannotWork("imported summaries are scored only on the split that they cover")
        return texts[document.id]
