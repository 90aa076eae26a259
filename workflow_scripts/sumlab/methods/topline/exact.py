"""Exact and greedy toplines of one document."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.counts import COUNTING_RULES
from sumlab.core.documents import Array
from sumlab.core.errors import InputError, unknown
from sumlab.methods.topline import search
from sumlab.methods.topline.local_search import improved
from sumlab.methods.topline.one_reference import OneReferenceSearch
from sumlab.methods.topline.problem import Problem, build_problem
from sumlab.methods.topline.result import Topline
from sumlab.text.tokens import Tokenizer

# With more sentences, the best recall is found sooner from a better start than the greedy one.
LONG_DOCUMENT = 60


@dataclass(frozen=True)
class ToplineFinder:
    words: int | None
    metric: str = "rouge1"
    measure: str = "f1"
    tokenizer: Tokenizer = field(default_factory=Tokenizer)
    max_optima: int = 100  # 0 asks for any one optimum, and does not look for ties
    seconds: float = 60  # of work, which no clock measures; see `search.nodes_for`
    sentences: int | None = None
    references: str = "average"

    def __post_init__(self) -> None:
        if self.metric not in ("rouge1", "rouge2") or self.measure not in ("f1", "recall"):
            raise InputError("a topline is for rouge1 or rouge2, and for f1 or recall")
        if self.references not in COUNTING_RULES:
            raise InputError(unknown("rule for references", self.references, COUNTING_RULES))
        if not self.budget.limits:
            raise InputError("a topline needs a budget in words, in sentences or in both")

    @property
    def budget(self) -> Budget:
        return Budget.of(self.words, self.sentences)

    @property
    def goal(self) -> str:
        return f"{self.metric}-{self.measure}"

    @property
    def signature(self) -> str:
        scorer = f"{self.tokenizer.signature}|refs:{self.references}"
        return f"topline:{self.goal}|{self.budget.signature}|{scorer}"

    def find(self, sentences: Sequence[str], references: Sequence[str]) -> Topline:
        """Sentences without a token are never chosen. Where nothing scores, the optimum is []."""
        if not references:
            raise InputError("a topline needs at least one reference summary")
        order, f1 = int(self.metric[-1]), self.measure == "f1"
        if self.references != "average" and len(references) > 1:
            goal = order, f1, self.references
            choosing = OneReferenceSearch(sentences, references, self.budget, goal, self.tokenizer)
            return choosing.run(self.max_optima, self.seconds)
        problem = build_problem(sentences, references, self.budget, order, f1, self.tokenizer)
        state = search.start_search(problem, self.max_optima + 1)
        greedy = search.greedy(problem)
        search.offer(problem, state, greedy.copy())
        # Only where any optimum will do, since the order of the search decides which ties are kept.
        if not self.max_optima and not f1 and len(sentences) > LONG_DOCUMENT:
            search.offer(problem, state, improved(problem, greedy))
        proven = search.advance(problem, state, search.nodes_for(problem, self.seconds))
        top, found = state.counters[:2]
        optima = [np.flatnonzero(row).tolist() for row in state.optima[: max(found, 1)]]
        score = _score(problem, state.optima[0])
        return Topline(
            score,
            max([score, *state.bounds[: top + 1].tolist()]),
            bool(proven),
            0 < self.max_optima < int(found),
            sorted(optima)[: max(self.max_optima, 1)],
            np.flatnonzero(greedy).tolist(),
            _score(problem, greedy),
        )


def _score(problem: Problem, chosen: Array) -> float:
    hits, scale = search.evaluate(problem, chosen)
    return (1 + problem.f1) * hits / scale
