"""Which system is meant."""

import re
from dataclasses import dataclass, replace

_TEXT = re.compile(r"(.*?)(?:~(\d+))?(?:@([^^]*))?(?:\^(.*))?", re.DOTALL)


@dataclass(frozen=True, order=True)
class SystemId:
    """Paths and tables hold it as `name~candidate@linker^corpus`, which only this class reads."""

    family: str
    name: str  # as the config has it
    candidate: int = 0  # of a sweep, from 1
    linker: str = ""  # whose spans a facet classifier labels, if not the gold ones
    trained_on: str = ""  # another corpus, for a part of a system that was trained there

    @classmethod
    def parse(cls, family: str, text: str) -> "SystemId":
        match = _TEXT.fullmatch(text)
        assert match is not None
        name, candidate, linker, corpus = match.groups(default="")
        return cls(family, name, int(candidate or 0), linker, corpus)

    @classmethod
    def at(cls, path: str) -> "SystemId":
        return cls.parse(*path.split("/", 1))

    def __str__(self) -> str:
        marked = (("~", self.candidate), ("@", self.linker), ("^", self.trained_on))
        return self.name + "".join(f"{mark}{part}" for mark, part in marked if part)

    @property
    def path(self) -> str:
        return f"{self.family}/{self}"

    def candidates(self, count: int) -> list["SystemId"]:
        return [replace(self, candidate=number) for number in range(1, count + 1)]

    @property
    def owner_of_model(self) -> "SystemId":
        """A classifier has one model, whichever spans it labels."""
        return replace(self, linker="", trained_on="")
