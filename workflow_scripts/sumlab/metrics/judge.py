"""A language model rates each summary by a rubric."""

from collections.abc import Sequence
from textwrap import shorten

from pydantic import Field, field_validator

from sumlab.core.counts import Measure
from sumlab.core.errors import warn
from sumlab.core.hashing import digest
from sumlab.llm import LanguageModel
from sumlab.llm.asking import Asker
from sumlab.llm.prompts import Request, checked_template
from sumlab.llm.ratings import rating_in
from sumlab.llm.replies import NotReadWhole, Reply, Unusable
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring

PROMPT = """Source:
{text}

Summary:
{summary}

{rubric}
Reply with one number from {lowest} to {highest}, as a last line of the form "Rating: N"."""
RUBRIC = (
    "Rate how true the summary is to the source. The highest rating means that the source supports "
    "all that it says, and the lowest that it contradicts the source or invents its main claims."
)
_CUT = "`input_words` would cut their sources"


class Judge(LanguageModel, Metric):
    earlier_limit = 16

    rubric: str = RUBRIC
    prompt: str = PROMPT
    scale: tuple[int, int] = (1, 5)
    measure: str = Field("judge", pattern=r"^\w+$")  # its column, which no two judges share
    _has_rated: bool = False
    _has_warned: bool = False

    @field_validator("prompt")
    @classmethod
    def _has_its_placeholders(cls, prompt: str) -> str:
        return checked_template(
            prompt, ["text", "summary"], ["query", "rubric", "lowest", "highest"]
        )

    @field_validator("scale")
    @classmethod
    def _ascends(cls, scale: tuple[int, int]) -> tuple[int, int]:
        if scale[0] >= scale[1]:
            raise ValueError("give the lowest rating, and then the highest")
        return scale

    def declare(self) -> MetricDeclaration:
        measures = [Measure(self.measure, self.measure.replace("_", " ").capitalize(), digits=2)]
        return MetricDeclaration(
            measures=measures, needs_source=True, needs_references=False, **self.job_needs
        )

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        """A summary gets no rating where the model gives none, or did not see the whole source."""
        requests = self._requests(cases)
        asker = Asker(self, check=self._rating)
        outcomes = asker.replies(list(requests.values()), True, self._has_rated)
        ratings: list[float | None] = [None] * len(cases)
        reasons = [_CUT] * (len(cases) - len(requests))
        for place, outcome in zip(requests, outcomes, strict=True):
            if isinstance(outcome, Reply):
                ratings[place], self._has_rated = self._rating(outcome), True
            else:
                reasons.append(f"for '{cases[place].id}', {outcome}")
        if reasons and not self._has_warned:  # the evaluator counts those of every system
            self._has_warned = True
            count = f"{len(reasons)} of {len(cases)}"
            warn(f"{self.measure}: {count} summaries have no rating; {reasons[0]}")
        return [{self.measure: rating} for rating in ratings]

    def is_cached(self, cases: Sequence[Case]) -> dict[str, bool]:
        """For each distinct request that these cases need: whether its reply is stored."""
        return Asker(self, check=self._rating).is_cached(list(self._requests(cases).values()))

    def signature(self, scoring: Scoring) -> str:
        return f"llm:{self.label}|rubric:{digest(self.prompt, self.rubric, self.scale)}"

    def _rating(self, reply: Reply) -> float:
        if reply.was_cut:
            raise NotReadWhole("the source was cut, as it is longer than the model's context")
        rating = rating_in(reply.text, self.scale, reply.hit_limit)
        if rating is None:
            hint = "; it ran out of tokens, so raise `max_tokens`" if reply.hit_limit else ""
            raise Unusable(
                f"the reply {shorten(reply.text, 100)!r} has no line such as 'Rating: N', with N "
                f"from {self.scale[0]} to {self.scale[1]}{hint}"
            )
        return rating

    def _requests(self, cases: Sequence[Case]) -> dict[int, Request]:
        """By the place of their cases. No request is paid for whose source would be cut."""
        requests = enumerate(map(self._request, cases))
        return {place: each for place, each in requests if not each.is_cut_by(self.input_words)}

    def _request(self, case: Case) -> Request:
        assert case.document is not None
        values = {"text": " ".join(case.document.sentences), "summary": case.on_one_line()[0]}
        values |= {"query": case.document.query, "rubric": self.rubric}
        values |= {"lowest": str(self.scale[0]), "highest": str(self.scale[1])}
        return Request(self.prompt, values, document=case.id)
