"""How long a summary may be."""

from typing import NamedTuple

# No document has this many words or sentences.
NO_LIMIT = 1_000_000


class Budget(NamedTuple):
    words: int = NO_LIMIT
    sentences: int = NO_LIMIT

    @classmethod
    def of(cls, words: int | None, sentences: int | None) -> "Budget":
        return cls(words or NO_LIMIT, sentences or NO_LIMIT)

    def within(self, other: "Budget") -> "Budget":
        return Budget(min(self.words, other.words), min(self.sentences, other.sentences))

    @property
    def limits(self) -> dict[str, int]:
        return {unit: count for unit, count in self._asdict().items() if count < NO_LIMIT}

    @property
    def signature(self) -> str:
        return "|".join(f"{unit}:{count}" for unit, count in self.limits.items())

    def __str__(self) -> str:
        return " and ".join(
            f"{count} {unit.removesuffix('s') if count == 1 else unit}"
            for unit, count in self.limits.items()
        )
