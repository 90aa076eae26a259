"""Summaries that were made elsewhere. Unless `cut`, they are scored whatever their length."""

from collections.abc import Sequence
from pathlib import Path

from sumlab.core.documents import Document, Example, Summary
from sumlab.core.errors import CannotWork
from sumlab.method import Context, Declaration, Model
from sumlab.summarizers import Summarizer
from sumlab.text.language import first_words


class Outputs(Summarizer):
    path: str
    cut: bool = False  # at the budget, for a comparison at the same length

    def declare(self) -> Declaration:
        return Declaration(
            environment="corpus",
            files=[self.path],
            cross_validated=False,
            label=f"outputs:{Path(self.path).name}",
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        """The file covers each part of the corpus wholly, or not at all."""
        from sumlab.formats.outputs import check_ids, has_ids, read_by_id, read_by_line

        path, parts = Path(self.path), context.parts
        main = "test" if parts["test"] else "dev"
        if has_ids(path):
            texts = read_by_id(path)
            covered = [part for part in ("dev", "test") if texts.keys() & parts[part]] or [main]
            known = {name for ids in parts.values() for name in ids}
            check_ids(path, texts, [name for part in covered for name in parts[part]], known)
        else:
            lines = read_by_line(path, len(parts[main]), f"{main} documents")
            texts = dict(zip(parts[main], lines, strict=True))
        return {"texts": dict.fromkeys(parts["unlabelled"], "") | texts}

    def run(self, document: Document, context: Context) -> Summary:
        from sumlab.formats.markers import with_line_breaks
        from sumlab.text.sentences import split_sentences

        if document.id not in context.model["texts"]:
            raise CannotWork("imported summaries are scored only on the split that they cover")
        # As references are, so that ROUGE-L treats both alike.
        text = with_line_breaks(context.model["texts"][document.id], "\n\n")
        sentences = split_sentences(text, context.language.code)
        if not self.cut:
            return Summary("\n".join(sentences), ())
        budget = self.selector_for(context).budget
        return Summary(
            first_words("\n".join(sentences[: budget.sentences]), budget.words).strip(), ()
        )
