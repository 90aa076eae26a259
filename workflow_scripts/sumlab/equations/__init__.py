"""Position equations. The config's `position` section sets the one system of this family."""

from dataclasses import dataclass

from sumlab.core.documents import Document
from sumlab.method import Context, Method


@dataclass(frozen=True)
class Equation:
    """A sentence's chance of being in the topline is scale * formula + offset."""

    name: str
    formula: str
    scale: float
    offset: float


class EquationLearner(Method):
    def predict(self, document: Document, context: Context) -> list[Equation]:
        raise NotImplementedError
