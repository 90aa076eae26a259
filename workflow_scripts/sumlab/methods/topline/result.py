"""What a search for the best extracts finds."""

from dataclasses import dataclass

import numpy as np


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
