"""A language model says which of two summaries is better. It is asked in both orders, since such
judges lean toward one place."""

from collections.abc import Sequence
from textwrap import shorten

from pydantic import Field, field_validator

from sumlab.core.counts import Measure
from sumlab.core.hashing import digest
from sumlab.llm.preferences import TIE, preference_in
from sumlab.llm.prompts import checked_template
from sumlab.llm.replies import Reply, Unusable
from sumlab.metrics import Case, Counted, MetricDeclaration
from sumlab.metrics._judging import PLACEHOLDERS, Judging
from sumlab.scoring import Scoring

PROMPT = """Source:
{text}

Summary A:
{first}

Summary B:
{second}

{rubric}
End your reply with one of the lines "Winner: A", "Winner: B" and "Winner: tie"."""
RUBRIC = (
    "Decide which summary is better. A good one is true to the source, and states its main points. "
    "Do not prefer a summary for its length."
)


class Pairwise(Judging):
    answer = "preference"
    requests_a_summary = 2

    against: str = Field(min_length=1)  # the system that every other is set against
    rubric: str = RUBRIC
    prompt: str = PROMPT
    measure: str = Field("win_rate", pattern=r"^\w+$")  # its column, which no two judges share

    @field_validator("prompt")
    @classmethod
    def _has_its_placeholders(cls, prompt: str) -> str:
        return checked_template(prompt, ["first", "second"], PLACEHOLDERS)

    def declare(self) -> MetricDeclaration:
        wins = Measure(self.measure, f"{self.heading} against {self.against}")
        label = f"{self.heading}: order mattered"
        flips = Measure(f"{self.measure}_flips", label, lower_is_better=True, tested=False)
        return self.declaration([wins, flips], self.against)

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        """A win counts 1 and a tie a half, averaged over the two orders."""
        counted: list[Counted] = []
        for answers in self.answers(cases):
            wins = flips = None
            if answers is not None:
                as_first, rival_as_first = answers or (TIE, TIE)
                as_second = 1 - rival_as_first
                wins, flips = (as_first + as_second) / 2, float(as_first != as_second)
            counted.append({self.measure: wins, f"{self.measure}_flips": flips})
        return counted

    def questions(self, case: Case) -> list[dict[str, str]]:
        """Equal summaries tie, and nothing is paid to hear that."""
        own, rival = (" ".join(text.split()) for text in (case.summary, case.rival))
        orders = [{"first": own, "second": rival}, {"first": rival, "second": own}]
        return [] if own == rival else orders

    def number_in(self, reply: Reply) -> float:
        preference = preference_in(reply.text, reply.hit_limit)
        if preference is None:
            hint = "; it ran out of tokens, so raise `max_tokens`" if reply.hit_limit else ""
            raise Unusable(
                f"the reply {shorten(reply.text, 100)!r} has no line such as 'Winner: A'{hint}"
            )
        return preference

    def signature(self, scoring: Scoring) -> str:
        return f"llm:{self.label}|rubric:{digest(self.prompt, self.rubric)}|against:{self.against}"
