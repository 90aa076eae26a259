"""Vázquez et al. 2019: equations in a sentence's position, evolved to fit the toplines."""

from collections.abc import Sequence

from sumlab.core.documents import Document, Equation, Example
from sumlab.core.folds import assign_folds, groups_of
from sumlab.core.random_streams import stream_seed
from sumlab.methods.base import TOPLINES, Context, Declaration, Model
from sumlab.methods.equations import EquationLearner


class Learned(EquationLearner):
    target: str
    protocol: str
    population: int
    generations: int
    formulas: dict[str, str]
    seeds: list[int]  # each evolves its own equations, and the choice is among them all

    def declare(self) -> Declaration:
        return Declaration(
            environment="evolution",
            training_needs=[TOPLINES],
            requires=["references"],
            fit_minutes=30 * len(self.seeds),
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        from sumlab.methods.position.choice import choose_equations
        from sumlab.methods.position.regression import evolve
        from sumlab.methods.position.table import position_table, regression_points

        credits = {
            example.document.id: credit
            for example in examples
            if (credit := context.topline_credit(example.document)) is not None
        }
        held_out = self._chosen_on([e for e in examples if e.document.id in credits])
        validation = [credit for name, credit in credits.items() if name in held_out]
        training = [credit for name, credit in credits.items() if name not in held_out]
        training = training or validation
        points, candidates = regression_points(training, self.target), []
        for seed in (stream_seed(seed, "equations") for seed in self.seeds):
            candidates += evolve(points, seed, self.population, self.generations)
        return {
            "equations": choose_equations(
                candidates, training, validation, self.target, self.formulas
            ),
            "positions": position_table(list(credits.values())),
        }

    def predict(self, document: Document, context: Context) -> list[Equation]:
        return [
            Equation(row["name"], row["formula"], row["scale"], row["offset"])
            for row in context.model["equations"]
            if not row["name"].startswith("candidate-")
        ]

    def _chosen_on(self, examples: Sequence[Example]) -> set[str]:
        """`same-corpus` is the paper's protocol: everything is fitted, chosen and tested alike."""
        names = [example.document.id for example in examples]
        if self.protocol == "same-corpus":
            return set(names)
        validation = {e.document.id for e in examples if e.split == "validation"}
        if 0 < len(validation) < len(names):
            return validation
        thirds = assign_folds(names, 3, groups_of(examples))
        return {name for name, third in thirds.items() if third == 0}
