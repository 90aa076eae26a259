"""What the metrics share that ask a language model about a summary."""

from collections.abc import Sequence
from typing import ClassVar

from sumlab.core.counts import Measure
from sumlab.core.errors import warn
from sumlab.llm import LanguageModel
from sumlab.llm.asking import Asker
from sumlab.llm.prompts import Request
from sumlab.llm.replies import NotReadWhole, Reply
from sumlab.metrics import Case, Metric, MetricDeclaration

# Every judge's prompt may have these. It needs a source or a reference only if it uses one.
PLACEHOLDERS = ("text", "reference", "query", "rubric")
_CUT = "`input_words` would cut their sources"


class Judging(LanguageModel, Metric):
    answer: ClassVar[str]  # what it asks for, for a message

    rubric: str
    prompt: str
    measure: str
    _has_worked: bool = False
    _has_warned: bool = False

    def questions(self, case: Case) -> list[dict[str, str]]:
        """For each request about this case, the values of its own placeholders."""
        raise NotImplementedError

    def number_in(self, reply: Reply) -> float:
        """Raises `Unusable` for a reply that has no answer."""
        raise NotImplementedError

    def answers(self, cases: Sequence[Case]) -> list[list[float] | None]:
        """For each case, a number for each of its questions. It has None if the model left one
        unanswered, or did not see the whole source."""
        requests = self._requests(cases)
        to_send = [request for own in requests.values() for request in own]
        outcomes = iter(self._asker().replies(to_send, True, self._has_worked))
        found: list[list[float] | None] = [None] * len(cases)
        reasons = [_CUT] * (len(cases) - len(requests))
        for place, own in requests.items():
            received = [next(outcomes) for _ in own]
            numbers = [self.number_in(each) for each in received if isinstance(each, Reply)]
            self._has_worked |= bool(numbers)
            if failures := [each for each in received if not isinstance(each, Reply)]:
                reasons.append(f"for '{cases[place].id}', {failures[0]}")
            else:
                found[place] = numbers
        if reasons and not self._has_warned:  # the evaluator counts those of every system
            self._has_warned = True
            count = f"{len(reasons)} of {len(cases)}"
            warn(f"{self.measure}: {count} summaries have no {self.answer}; {reasons[0]}")
        return found

    def is_cached(self, cases: Sequence[Case]) -> dict[str, bool]:
        """For each distinct request that these cases need: whether its reply is stored."""
        requests = self._requests(cases).values()
        return self._asker().is_cached([request for own in requests for request in own])

    def declaration(self, measures: Sequence[Measure], against: str = "") -> MetricDeclaration:
        return MetricDeclaration(
            measures=measures,
            needs_source="{text}" in self.prompt or "{query}" in self.prompt,
            needs_references="{reference}" in self.prompt,
            against=against,
            **self.job_needs,
        )

    @property
    def heading(self) -> str:
        return self.measure.replace("_", " ").capitalize()

    def _asker(self) -> Asker:
        return Asker(self, check=self._check)

    def _check(self, reply: Reply) -> None:
        if reply.was_cut:
            raise NotReadWhole("the source was cut, as it is longer than the model's context")
        self.number_in(reply)

    def _requests(self, cases: Sequence[Case]) -> dict[int, list[Request]]:
        """By the place of their cases. No request is paid for whose source would be cut."""
        requests = {}
        for place, case in enumerate(cases):
            shared = self._values(case)
            own = [Request(self.prompt, shared | q, document=case.id) for q in self.questions(case)]
            if not any(request.is_cut_by(self.input_words) for request in own):
                requests[place] = own
        return requests

    def _values(self, case: Case) -> dict[str, str]:
        source = case.document
        return {
            "text": " ".join(source.sentences) if source and "{text}" in self.prompt else "",
            "query": source.query if source else "",
            "reference": "\n\n".join(case.on_one_line()[1]),
            "rubric": self.rubric,
        }
