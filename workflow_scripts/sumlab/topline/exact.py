"""Exact and greedy toplines of one document."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.errors import InputError
from sumlab.text.tokens import Tokenizer
from sumlab.topline import search
from sumlab.topline.problem import Problem, build_problem

_NODES_BETWEEN_LOOKS_AT_THE_CLOCK = 200


@dataclass(frozen=True)
class Topline:
    score: float
    bound: float  # no set scores higher; equal to the score where that is proven
    proven: bool
    capped: bool  # there are more optima than those listed
    optima: list[list[int]]
    greedy: list[int]
    greedy_score: float

    def credit(self, length: int) -> list[float]:
        """The share of the optima that each sentence is in."""
        chosen = [position for optimum in self.optima for position in optimum]
        return (np.bincount(np.array(chosen, int), minlength=length) / len(self.optima)).tolist()


@dataclass(frozen=True)
class ToplineFinder:
    words: int
    metric: str = "rouge1"
    measure: str = "f1"
    tokenizer: Tokenizer = field(default_factory=Tokenizer)
    max_optima: int = 100  # 0 asks for any one optimum, and does not look for ties
    seconds: float = 60

    def __post_init__(self) -> None:
        if self.metric not in ("rouge1", "rouge2") or self.measure not in ("f1", "recall"):
            raise InputError("a topline is for rouge1 or rouge2, and for f1 or recall")

    @property
    def goal(self) -> str:
        return f"{self.metric}-{self.measure}"

    @property
    def signature(self) -> str:
        return f"topline:{self.goal}|words:{self.words}|{self.tokenizer.signature}|refs:average"

    def find(self, sentences: Sequence[str], references: Sequence[str]) -> Topline:
        """Sentences without a token are never chosen. Where nothing scores, the optimum is []."""
        if not references:
            raise InputError("a topline needs at least one reference summary")
        order, f1 = int(self.metric[-1]), self.measure == "f1"
        problem = build_problem(sentences, references, self.words, order, f1, self.tokenizer)
        state = search.start_search(problem, self.max_optima + 1)
        greedy = search.greedy(problem)
        search.offer(problem, state, greedy.copy())
        search.advance(problem, state, 0)  # compile before the clock starts
        deadline = time.monotonic() + self.seconds
        while not (proven := search.advance(problem, state, _NODES_BETWEEN_LOOKS_AT_THE_CLOCK)):
            if time.monotonic() > deadline:
                break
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
