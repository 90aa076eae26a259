"""The best extracts where a summary is scored against only one of its references.

The best set is the best for the reference that it gets scored against. So each reference has a
search of its own, and a set that one finds is judged by the rule before it counts.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array
from sumlab.methods.topline import search
from sumlab.methods.topline.branch_and_bound import IN
from sumlab.methods.topline.problem import Problem, Search, build_problem
from sumlab.methods.topline.result import Topline
from sumlab.text.tokens import Tokenizer


class OneReferenceSearch:
    def __init__(
        self,
        sentences: Sequence[str],
        references: Sequence[str],
        budget: Budget,
        goal: tuple[int, bool, str],
        tokenizer: Tokenizer,
    ) -> None:
        """`goal` is the n-grams' order, whether the measure is F1, and the rule for references."""
        order, self.f1, rule = goal
        # The order and the measure by which the rule picks a reference.
        picks_by = (1 if rule == "best-rouge1" else order, rule != "best")

        def problems(order: int, f1: bool) -> list[Problem]:
            return [build_problem(sentences, [r], budget, order, f1, tokenizer) for r in references]

        self.scored = self.picking = problems(order, self.f1)
        if picks_by != (order, self.f1):
            self.picking = problems(*picks_by)
            # A sentence without a hit may then help, by making the rule pick another reference.
            self.scored = [problem._replace(keeps_idle=True) for problem in self.scored]
        self.best, self.optima = Fraction(0), set[tuple[int, ...]]()

    def run(self, max_optima: int, seconds: float) -> Topline:
        greedy = self._greedy()
        self._offer(greedy.copy(), max_optima)
        states = [search.start_search(problem, 1) for problem in self.scored]
        # The reference that greedy search got is the likeliest, and a good score prunes the others.
        for index in sorted(range(len(states)), key=lambda index: index != self._picked(greedy)):
            problem, state = self.scored[index], states[index]
            nodes = search.nodes_for(problem, seconds / len(states))
            while state.counters[0] >= 0 and nodes > 0:
                self._set_the_bar(problem, state, wants_ties=len(self.optima) <= max_optima)
                is_contender, used = search.next_contender(problem, state, nodes)
                nodes -= used
                if is_contender:
                    self._offer(state.status[state.counters[0]] == IN, max_optima)
        bounds = [bound for s in states for bound in s.bounds[: s.counters[0] + 1].tolist()]
        scale = 2 if self.f1 else 1
        return Topline(
            score=float(scale * self.best),
            bound=max([float(scale * self.best), *bounds]),
            proven=not bounds,
            capped=0 < max_optima < len(self.optima),
            optima=sorted(map(list, self.optima))[: max(max_optima, 1)] or [[]],
            greedy=np.flatnonzero(greedy).tolist(),
            greedy_score=float(scale * self._score(greedy)),
        )

    def _picked(self, chosen: Array) -> int:
        """As in the scorer, the first of equals."""
        merits = [Fraction(*search.evaluate(problem, chosen)) for problem in self.picking]
        return merits.index(max(merits))

    def _score(self, chosen: Array) -> Fraction:
        return Fraction(*search.evaluate(self.scored[self._picked(chosen)], chosen))

    def _set_the_bar(self, problem: Problem, state: Search, wants_ties: bool) -> None:
        hits, scale = self.best.numerator, self.best.denominator
        if not self.f1 and not wants_ties:
            # The search then asks for one whole hit more, so it needs the best in its own units.
            scale = max(problem.reference_units, 1)
            hits = int(self.best * scale)
        state.counters[1:] = 0 if wants_ties else len(state.optima), hits, scale

    def _offer(self, chosen: Array, max_optima: int) -> None:
        score = self._score(chosen)
        if score == 0 or score < self.best:
            return
        if not self.f1:
            score = self._drop_needless_sentences(chosen, score)
        if score > self.best:
            self.best, self.optima = score, set()
        if len(self.optima) <= max_optima:
            self.optima.add(tuple(np.flatnonzero(chosen).tolist()))

    def _drop_needless_sentences(self, chosen: Array, score: Fraction) -> Fraction:
        for sentence in np.flatnonzero(chosen):
            chosen[sentence] = False
            if (without := self._score(chosen)) >= score:
                return self._drop_needless_sentences(chosen, without)
            chosen[sentence] = True
        return score

    def _greedy(self) -> Array:
        problem = self.scored[0]
        chosen, best = np.zeros(len(problem.words), bool), Fraction(0)
        while chosen.sum() < problem.most_sentences:
            room = problem.budget - problem.words[chosen].sum()
            fitting = np.flatnonzero(~chosen & (problem.words <= room) & (problem.tokens > 0))
            scores = [self._score(chosen | (np.arange(len(chosen)) == k)) for k in fitting]
            if max(scores, default=0) <= best:
                break
            best = max(scores)
            chosen[fitting[scores.index(best)]] = True
        return chosen
