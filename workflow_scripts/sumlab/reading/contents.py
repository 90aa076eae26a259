"""What a reader returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sumlab.core.documents import Document, Example
from sumlab.core.errors import InputError, warn

MAX_SENTENCES = 5_000
MAX_CHARACTERS = 1_000_000
LONGEST_SENTENCE = 2_000  # in characters: some 300 words


class Repair(NamedTuple):
    file: str
    record: str
    action: str  # repaired or dropped
    reason: str


@dataclass
class Repairs:
    """Everything that a reader changed or left out. Paths are kept relative to `root`."""

    root: Path = Path()
    rows: list[Repair] = field(default_factory=list)

    def repaired(self, file: Path, record: object, reason: str) -> None:
        self.rows.append(Repair(self._name(file), str(record), "repaired", reason))

    def dropped(self, file: Path, record: object, reason: str) -> None:
        self.rows.append(Repair(self._name(file), str(record), "dropped", reason))

    def warn(self) -> None:
        """Outside a study, which has a table for them."""
        for file, record, action, reason in dict.fromkeys(self.rows):
            warn(f"{file}{record and ', '}{record}: {action}: {reason}")

    def _name(self, file: Path) -> str:
        inside = file.is_relative_to(self.root) and file != self.root
        return file.relative_to(self.root).as_posix() if inside else file.name


@dataclass
class Contents:
    repairs: Repairs
    examples: Sequence[Example] = ()
    background: dict[str, str] = field(default_factory=dict)  # unlabelled text, for word vectors
    stopwords: frozenset[str] = frozenset()  # the list that the corpus's own scorer uses
    skipped: Mapping[str, int] = field(default_factory=dict)  # by split: what a limit left unread
    ids: Sequence[str] = ()  # the examples', so that they can be sorted without being loaded
    placed: Sequence[tuple[str, str]] = ()  # likewise, each one's split and its group, or its id
    revision: str = ""  # the commit of a data set on the hub

    def __post_init__(self) -> None:
        self.ids = self.ids or [example.document.id for example in self.examples]
        self.placed = self.placed or [
            (each.split, each.document.group or each.document.id) for each in self.examples
        ]


def note_long_sentences(document: Document, file: Path, place: str, repairs: Repairs) -> None:
    longest = max(document.sentences, key=len, default="")
    if len(longest) > LONGEST_SENTENCE:
        reason = f"'{document.id}' has {len(longest):,} characters without a sentence's end"
        repairs.repaired(file, place, f"{reason}, from '{longest[:30]}'; kept as one sentence")


def check_length(place: str, characters: int, sentences: int = 0) -> None:
    for size, limit, unit in (
        (characters, MAX_CHARACTERS, "characters"),
        (sentences, MAX_SENTENCES, "sentences"),
    ):
        if size > limit:
            raise InputError(f"{place}: {size:,} {unit}, past the limit of {limit:,} a document")
