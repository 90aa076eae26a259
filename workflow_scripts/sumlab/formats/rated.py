"""The files of ratings that a study's config names."""

from collections.abc import Sequence
from pathlib import Path

from sumlab.core.counts import RATED, Measure
from sumlab.core.errors import InputError
from sumlab.formats.judgments import Judgment, read_judgments
from sumlab.text.language import words

PREFIX = RATED


def measure_of(criterion: str) -> Measure:
    return Measure(RATED + criterion.replace(" ", "_"), f"Rated {criterion}", digits=2)


def read_ratings(paths: Sequence[str]) -> list[Judgment]:
    """A row that names no rater is by the one whose file it is. A rater may sign just one row."""
    found = []
    for path in paths:
        if not Path(path).is_file():
            raise InputError(f"config.judgments: {path}: no such file")
        if Path(path).resolve().is_relative_to(Path("results").resolve()):
            raise InputError(
                f"config.judgments: move {path} out of results/, or a rerun may replace it"
            )
        rows = read_judgments(Path(path))
        # "Ann." and "ann" are one person.
        rows = [row._replace(rater=" ".join(words(row.rater)) or row.rater) for row in rows]
        named = {row.rater for row in rows} - {""}
        usual = min(named) if len(named) == 1 else str(Path(path).resolve())
        found += [row._replace(rater=row.rater or usual) for row in rows]
    return found
