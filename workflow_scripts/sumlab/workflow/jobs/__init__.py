"""One typed job for each rule: its settings, and the files that it waits for.

A job's `of` makes it from the plan and the rule's wildcards, and the rule's script gets the result.
These modules import the plan only as a type. It is no part of a job's code, and a job's conda
environment may lack its libraries.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sumlab.core.hashing import digest
from sumlab.core.plugins.users_code import users_file
from sumlab.core.resources import Resources


@dataclass(frozen=True, kw_only=True)
class Job:
    inputs: Sequence[str]
    # Of what else decides the result, such as a metric's code. They serve only to rerun the job.
    hashes: Sequence[str] = ()
    resources: Resources | None = None  # where a method, a metric or a corpus declares them

    @property
    def recipe(self) -> str:
        """The job runs again when this changes. Resources do not change a result."""
        return digest(replace(self, resources=None))

    @property
    def needs_no_pandas(self) -> bool:
        """A user's plug-in may hand Arrow a data frame, and so may Hugging Face's libraries."""
        if self.resources is None:
            return True
        is_built_in = bool(self.plugins) and not any(map(users_file, self.plugins))
        return is_built_in and self.resources.environment not in ("neural", "hub")

    @property
    def plugins(self) -> list[str]:
        """The names or files of those that the job runs, where they are known."""
        return []


class ShardId(NamedTuple):
    part: str
    number: int
    size: int
    most: int | None = None  # where only a sample of the part is in use
