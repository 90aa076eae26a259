"""What a comparison is to show: its measures, and which systems are tested against which."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sumlab.core.counts import Measure, Row

# The defaults of `scoring.objective` and `scoring.resamples`, which hold outside a study too.
OBJECTIVE, RESAMPLES = "rouge2_f1", 1000


@dataclass(frozen=True)
class Design:
    measures: Mapping[str, Sequence[Measure]]  # by task; the first ranks the systems
    baselines: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by task
    # Tests beside those against the baselines: a task, a baseline, and a pattern for the others.
    tests: Sequence[Sequence[str]] = ()
    grids: Sequence[Sequence[Any]] = ()  # each is a task, and systems that count as one
    resamples: int = RESAMPLES
    # For a protocol, another one whose baselines its systems are tested against too.
    tested_with: Mapping[str, str] = field(default_factory=dict)

    # The table of summarizers. Without these it has the usual columns, and the best system first.
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    apart: Sequence[str] = ()  # systems of other protocols, which follow the ranked ones
    published: Sequence[Row] = ()

    def all_tests(self) -> list[Sequence[str]]:
        named = [[task, name, "*"] for task, names in self.baselines.items() for name in names]
        return [*named, *self.tests]
