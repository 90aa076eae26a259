"""A language model writes the summary, from the document or from another system's extract."""

from collections.abc import Sequence
from typing import Literal

from pydantic import field_validator

from sumlab.core.budget import NO_LIMIT, Budget
from sumlab.core.documents import Document, Summary
from sumlab.core.errors import InputError, listed, warn
from sumlab.llm import LanguageModel
from sumlab.llm.asking import Asker
from sumlab.llm.local import own_settings
from sumlab.llm.prompts import Request, checked_template
from sumlab.llm.replies import Reply
from sumlab.methods.base import SKIPPED, Context, Declaration, Model, Need
from sumlab.methods.summarizers import Summarizer

PROMPT = "Summarize this text in at most {budget}.\n\n{text}"
QUERY_PROMPT = (
    "Summarize this text in at most {budget}, to answer the query.\n\nQuery: {query}\n\n{text}"
)


class Generate(LanguageModel, Summarizer):
    how_to_skip = "`on_failure: skip` leaves such documents out, and counts them. "

    prompt: str = ""  # without one, `template_for` chooses
    extract: str = ""  # a summarizer, whose sentences stand in for the document
    on_failure: Literal["stop", "skip"] = "stop"  # for a document that gets no usable reply

    @field_validator("prompt")
    @classmethod
    def _has_its_placeholders(cls, prompt: str) -> str:
        return prompt and checked_template(prompt, ["text"], ["query", "words", "budget"])

    def reads_query(self, model: Model) -> bool:
        return not self.prompt or "{query}" in self.prompt

    def declare(self) -> Declaration:
        return Declaration(
            needs=[Need("summarizers", self.extract)] if self.extract else [],
            requires=["query"] if "{query}" in self.prompt else [],
            random=bool(self.temperature),
            label=f"llm:{self.label}",
            batch_size=NO_LIMIT,  # so that all requests are counted before the first is sent
            **self.job_needs,
        )

    def write(self, document: Document, context: Context) -> str:
        (written,) = self.predict_batch([document], context)
        return written if isinstance(written, str) else written.text

    def predict_batch(self, documents: Sequence[Document], context: Context) -> list[str | Summary]:
        requests = self._requests(documents, context)
        outcomes = Asker(self, context.cache_key).replies(requests, self.on_failure == "skip")
        replies = {
            request.document: outcome
            for request, outcome in zip(requests, outcomes, strict=True)
            if isinstance(outcome, Reply)
        }
        skipped = [document.id for document in documents if document.id not in replies]
        if skipped:
            warn(f"{self.title} gave no usable reply for {listed(map(repr, skipped), 200)}")
        context.notice("were skipped, and are not scored", len(skipped), len(documents))
        at_limit = f"hit their limit of {f'{self.limit} ' if self.limit else ''}tokens"
        for reply in replies.values():
            context.notice("are of a document that was cut to fit the model", reply.was_cut, 1)
            context.notice(at_limit, reply.hit_limit, 1)
        return [replies[each.id].text if each.id in replies else SKIPPED for each in documents]

    def is_cached(self, documents: Sequence[Document], context: Context) -> dict[str, bool]:
        """For each distinct request that these documents need: whether its reply is stored."""
        return Asker(self, context.cache_key).is_cached(self._requests(documents, context))

    def _requests(self, documents: Sequence[Document], context: Context) -> list[Request]:
        """A document that the extract skipped gets none."""
        budget = self.asked_budget.within(Budget(context.words, context.sentences))
        if "{words}" in self.prompt and budget.words >= NO_LIMIT:
            raise InputError(
                "the prompt has {words}, but the budget is in sentences; set `words`, or use "
                "{budget}"
            )
        takes_instructions = bool(self.base_url) or own_settings(self.model).takes_instructions
        requests = []
        for document in documents:
            extract = context.summary(self.extract, document) if self.extract else None
            if extract is not SKIPPED:
                template = template_for(self.prompt, takes_instructions, bool(document.query))
                values = {"text": extract.text if extract else _text_of(document)}
                values |= {"query": document.query, "words": str(budget.words)}
                values |= {"budget": str(budget)}
                requests.append(Request(template, values, context.stream(document.id), document.id))
        return requests


def template_for(prompt: str, takes_instructions: bool, has_query: bool) -> str:
    """The user's prompt, or else the default. Cached replies are lost if a default changes."""
    if prompt:
        return prompt
    if takes_instructions:
        return QUERY_PROMPT if has_query else PROMPT
    # A model that was fine-tuned to summarize would read an instruction as text.
    return "{query}\n\n{text}" if has_query else "{text}"


def _text_of(document: Document) -> str:
    """A paragraph for each section and source."""
    places = list(zip(document.sources, document.sections, strict=True))
    joints = [" " if k and places[k] == places[k - 1] else "\n\n" for k in range(len(places))]
    return "".join(map(str.__add__, joints, document.sentences)).strip()
