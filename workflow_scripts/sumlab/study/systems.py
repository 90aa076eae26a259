"""A config entry becomes systems: one, a grid of them, or a sweep that picks among candidates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from sumlab.core.errors import InputError
from sumlab.core.validation import validate
from sumlab.engine.families import declaration_of
from sumlab.engine.registry import plugin_class
from sumlab.engine.userscode import running
from sumlab.method import Declaration, Method
from sumlab.method.identity import SystemId
from sumlab.study.config import NAME_PATTERN, Entry

RESERVED = ("gold", "topline", "topline-greedy", "annotators")
MOST_CANDIDATES = 200


@dataclass(frozen=True)
class System:
    id: SystemId
    reference: str  # a built-in method's name, or a file
    method: Method
    train_on: str = ""  # one of the study's corpora; otherwise each corpus trains its own model
    candidates: tuple["System", ...] = ()
    pattern: str = ""  # of its name; the members of a grid share one

    @cached_property
    def declaration(self) -> Declaration:
        with running(f"config.{self.id.family}.{self.id}", self.reference):
            return declaration_of(self.method)

    def on_spans_of(self, linker: str) -> "System":
        """The same facet classifier, labelling a linker's spans rather than gold ones."""
        return replace(
            self,
            id=replace(self.id, linker=linker),
            method=self.method.model_copy(update={"linker": linker}),
            candidates=tuple(candidate.on_spans_of(linker) for candidate in self.candidates),
        )

    def as_trained_on(self, corpus: str) -> "System":
        """A copy for the use of a system that was trained there, with this one's output."""
        return replace(
            self,
            id=replace(self.id, trained_on=corpus),
            train_on=corpus,
            candidates=tuple(candidate.as_trained_on(corpus) for candidate in self.candidates),
        )


def expand(family: str, entry: Entry) -> Iterator[System]:
    """A list of values makes a grid where the name holds `{parameter}`, and a sweep elsewhere."""
    params: dict[str, Any] = {"method": entry} if isinstance(entry, str) else dict(entry)
    if "method" not in params:
        raise InputError(f"config.{family}: the entry {entry} names no method")
    reference = str(params.pop("method"))
    pattern = str(params.pop("name", Path(reference).stem))
    try:
        kind = plugin_class(family, reference)
    except InputError as error:
        raise InputError(f"config.{family}: {error}") from None
    where = f"config.{family}.{pattern}"
    train_on = "" if "train_on" in kind.model_fields else str(params.pop("train_on", None) or "")
    lists = {key: value for key, value in params.items() if _is_choice(kind, key, value, pattern)}
    grid = {key: lists.pop(key) for key in list(lists) if f"{{{key}}}" in pattern}
    if lists and family in ("vectors", "features"):
        raise InputError(
            f"{where}: {family} have no score to sweep by; put {{{min(lists)}}} in the name"
        )
    for cell in _combinations(grid, where):
        name = pattern
        for key, value in (params | cell).items():
            name = name.replace(f"{{{key}}}", str(value))
        if not re.match(NAME_PATTERN, name) or name in RESERVED:
            raise InputError(
                f"{where}: '{name}' cannot be a name; use letters, digits and _.+- "
                f"and none of {', '.join(RESERVED)}"
            )
        methods = [
            validate(kind, params | cell | pick, where) for pick in _combinations(lists, where)
        ]
        candidates = tuple(
            System(SystemId(family, name, number), reference, method, train_on)
            for number, method in enumerate(methods, 1)
            if len(methods) > 1
        )
        yield System(SystemId(family, name), reference, methods[0], train_on, candidates, pattern)


def _is_choice(kind: type[Method], key: str, value: object, pattern: str) -> bool:
    """For a parameter that may itself be a list, only a list of lists is a choice."""
    if not isinstance(value, list) or key not in kind.model_fields:
        return False
    if f"{{{key}}}" in pattern or not _takes_list(kind.model_fields[key].annotation):
        return True
    return any(isinstance(item, list) for item in value)


def _takes_list(annotation: Any) -> bool:
    origin = get_origin(annotation) or annotation
    if origin in (Union, UnionType, Annotated):
        return any(map(_takes_list, get_args(annotation)))
    return origin in (list, tuple, set, frozenset, Sequence)


def _combinations(lists: Mapping[str, list[Any]], where: str) -> Iterator[dict[str, Any]]:
    count = 1
    for values in lists.values():
        count *= len(values)
    if not 0 < count <= MOST_CANDIDATES:
        raise InputError(
            f"{where}: its lists make {count} combinations; 1 to {MOST_CANDIDATES} may run"
        )
    return (dict(zip(lists, values, strict=True)) for values in product(*lists.values()))
