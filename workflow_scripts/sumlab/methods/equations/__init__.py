"""Position equations. The config's `position` section sets the one system of this family."""

from sumlab.core.documents import Document, Equation
from sumlab.methods.base import Context, Method


class EquationLearner(Method):
    def predict(self, document: Document, context: Context) -> list[Equation]:
        raise NotImplementedError
