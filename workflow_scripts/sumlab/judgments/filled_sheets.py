"""The files of ratings that a study's config names."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from sumlab.core.counts import RATED, Measure
from sumlab.core.errors import InputError, listed
from sumlab.judgments.reading import Judgment, read_judgments
from sumlab.reading.delimited import plain_name
from sumlab.text.language import words

SCALE_COLUMN = "rating scale"
# Two people seldom give this share of equal ratings, and a copy with a few changes does.
COPIED_SHARE = 0.9
Scale = tuple[float, float]  # the lowest and the highest rating


def measure_of(criterion: str) -> Measure:
    return Measure(RATED + criterion.replace(" ", "_"), f"Rated {criterion}", digits=2)


def scale_in_words(scale: Scale) -> str:
    """A spreadsheet would take 1-5 for a date."""
    return f"{scale[0]:g} to {scale[1]:g}"


def read_ratings(paths: Sequence[str], encoding: str | None = None) -> list[Judgment]:
    """A row that names no rater is by the one whose file it is. A rater may sign just one row."""
    found: list[Judgment] = []
    unsigned = set()
    for path in paths:
        if not Path(path).is_file():
            raise InputError(f"config.judgments: {path}: no such file")
        if Path(path).resolve().is_relative_to(Path("results").resolve()):
            raise InputError(
                f"config.judgments: move {path} out of results/, or a rerun may replace it"
            )
        rows = read_judgments(Path(path), encoding=encoding)
        # "Ann." and "ann" are one person.
        rows = [row._replace(rater=" ".join(words(row.rater)) or row.rater) for row in rows]
        named = {row.rater for row in rows} - {""}
        usual = min(named) if len(named) == 1 else str(Path(path).resolve())
        if usual not in named:
            unsigned.add(usual)
        found += [row._replace(rater=row.rater or usual) for row in rows]
    _refuse_copies(found, unsigned)
    return found


def _refuse_copies(judgments: Sequence[Judgment], unsigned: set[str]) -> None:
    """A sheet without a name may be a second rater's, or a copy of the first one's."""
    given: dict[str, dict[tuple[object, ...], Judgment]] = {}
    for each in judgments:
        for criterion, number in each.numbers.items():
            if number is not None:
                rating = each.item or (each.id, each.system), criterion, number
                given.setdefault(each.rater, {})[rating] = each
    for (one, first), (other, second) in combinations(given.items(), 2):
        equal = [rating for rating in second if rating in first]
        fewer = min(len(first), len(second))
        if unsigned & {one, other} and len(equal) >= COPIED_SHARE * fewer:
            raise InputError(
                f"{second[equal[0]].where}: has the rating of {first[equal[0]].where}, and the two "
                f"agree in {len(equal)} of {fewer} ratings. If one is a copy, take it out of "
                "`judgments`. If two people made them, write their names under `rater`."
            )


def check_ratings(judgments: Sequence[Judgment], criteria: Sequence[str], scale: Scale) -> None:
    """Each number must be for one of the study's criteria, and on its scale."""
    columns = list(map(plain_name, criteria))
    for each in judgments:
        if others := [name for name in each.numbers if name not in columns]:
            filled = (row for row in judgments if row.numbers.get(others[0]) is not None)
            raise InputError(
                f"{next(filled, each).where}: the column '{others[0]}' is none of the study's "
                f"criteria ({listed(criteria)}). Give it its name back, delete it, or add it to "
                "`rating.criteria`."
            )
        if not each.numbers:
            raise InputError(f"{each.where}: has no column for any of {listed(criteria)}")
        _check_scale(each, scale)


def _check_scale(judgment: Judgment, scale: Scale) -> None:
    wanted, shown = scale_in_words(scale), judgment.record.get(SCALE_COLUMN)
    if shown and shown != wanted:
        raise InputError(
            f"{judgment.where}: was rated on the scale {shown}, but `rating.scale` is {wanted}"
        )
    for criterion, number in judgment.numbers.items():
        if number is not None and not scale[0] <= number <= scale[1]:
            raise InputError(
                f"{judgment.where}: '{criterion}' is {number:g}, which is off the scale of "
                f"{wanted}. Correct it, or set `rating.scale`."
            )
