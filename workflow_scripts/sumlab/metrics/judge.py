"""A language model rates each summary by a rubric."""

from collections.abc import Sequence
from textwrap import shorten

from pydantic import Field, field_validator

from sumlab.core.counts import Measure
from sumlab.core.hashing import digest
from sumlab.llm.prompts import checked_template
from sumlab.llm.ratings import rating_in
from sumlab.llm.replies import Reply, Unusable
from sumlab.metrics import Case, Counted, MetricDeclaration
from sumlab.metrics._judging import PLACEHOLDERS, Judging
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


class Judge(Judging):
    answer = "rating"
    earlier_limit = 16

    rubric: str = RUBRIC
    prompt: str = PROMPT
    scale: tuple[int, int] = (1, 5)
    measure: str = Field("judge", pattern=r"^\w+$")  # its column, which no two judges share

    @field_validator("prompt")
    @classmethod
    def _has_its_placeholders(cls, prompt: str) -> str:
        return checked_template(prompt, ["summary"], [*PLACEHOLDERS, "lowest", "highest"])

    @field_validator("scale")
    @classmethod
    def _ascends(cls, scale: tuple[int, int]) -> tuple[int, int]:
        if scale[0] >= scale[1]:
            raise ValueError("give the lowest rating, and then the highest")
        return scale

    def declare(self) -> MetricDeclaration:
        return self.declaration([Measure(self.measure, self.heading, digits=2)])

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        return [{self.measure: own[0] if own else None} for own in self.answers(cases)]

    def questions(self, case: Case) -> list[dict[str, str]]:
        lowest, highest = map(str, self.scale)
        return [{"summary": case.on_one_line()[0], "lowest": lowest, "highest": highest}]

    def signature(self, scoring: Scoring) -> str:
        return f"llm:{self.label}|rubric:{digest(self.prompt, self.rubric, self.scale)}"

    def number_in(self, reply: Reply) -> float:
        rating = rating_in(reply.text, self.scale, reply.hit_limit)
        if rating is None:
            hint = "; it ran out of tokens, so raise `max_tokens`" if reply.hit_limit else ""
            raise Unusable(
                f"the reply {shorten(reply.text, 100)!r} has no line such as 'Rating: N', with N "
                f"from {self.scale[0]} to {self.scale[1]}{hint}"
            )
        return rating
