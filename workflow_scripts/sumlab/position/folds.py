"""Which documents an equation is evolved on and chosen on."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sumlab.core.folds import FINAL, assign_folds
from sumlab.corpora.tables.store import CorpusTables
from sumlab.position.table import Credits


class Fold(NamedTuple):
    number: int
    training: Credits
    validation: Credits


def equation_folds(
    corpus: CorpusTables, credits: Mapping[str, list[float]], part: str, protocol: str
) -> Iterator[Fold]:
    """`same-corpus` is the paper's protocol: everything is fitted, chosen and tested alike."""
    folds = corpus.folds()
    for number in sorted(set(folds.values())) if part == corpus.training_part else [FINAL]:
        if protocol == "same-corpus":
            yield Fold(number, [*credits.values()], [*credits.values()])
            continue
        known = [name for name in credits if folds.get(name) != number]
        validation = {name for name in known if corpus.split(name) == "validation"}
        if len(validation) in (0, len(known)):
            validation = {name for name, third in assign_folds(known, 3).items() if third == 0}
        training = [credits[name] for name in known if name not in validation]
        chosen_on = [credits[name] for name in known if name in validation]
        yield Fold(number, training or chosen_on, chosen_on)
