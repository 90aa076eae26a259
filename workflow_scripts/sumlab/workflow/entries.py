"""A config entry becomes variants of a method: one, a grid of them, or a sweep among candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from sumlab.core.errors import InputError
from sumlab.core.plugins.registry import Entry, check_name, read_entry
from sumlab.core.plugins.users_code import running
from sumlab.core.system_ids import SystemId
from sumlab.core.validation import validate
from sumlab.methods.base import Declaration, Method
from sumlab.methods.running.families import declaration_of

RESERVED = ("gold", "topline", "topline-greedy", "annotators")
MOST_CANDIDATES = 200


@dataclass(frozen=True)
class Variant:
    id: SystemId
    reference: str  # a built-in method's name, or a file
    method: Method  # a sweep has its first candidate's
    pattern: str = ""  # of its name; the members of a grid share one
    train_on: str = ""  # one of the study's corpora; otherwise each corpus trains its own model
    candidates: int = 0
    batch: str = ""  # a sweep has none, as only its candidates run

    @cached_property
    def declaration(self) -> Declaration:
        with running(f"config.{self.id.family}.{self.id}", self.reference):
            return declaration_of(self.method)

    @property
    def learns(self) -> bool:
        return self.method.defines("fit") and not self.candidates

    @property
    def asks_server(self) -> bool:
        return self.declaration.asks_server and not self.candidates


def expand(family: str, entry: Entry) -> Iterator[Variant]:
    """A list of values makes a grid where the name holds `{parameter}`, and a sweep elsewhere."""
    pattern, reference, kind, params = read_entry(family, entry, f"config.{family}")
    where = f"config.{family}.{pattern}"
    params.pop("only_on", None)
    train_on = "" if "train_on" in kind.model_fields else str(params.pop("train_on", None) or "")
    lists = {key: value for key, value in params.items() if _is_choice(kind, key, value, pattern)}
    grid = {key: lists.pop(key) for key in list(lists) if f"{{{key}}}" in pattern}
    named = {key: value for key, value in params.items() if _has_named_texts(kind, key, value)}
    grid |= {key: list(texts) for key, texts in named.items()}
    pattern += "".join(f"-{{{key}}}" for key in named if f"{{{key}}}" not in pattern)
    if lists and family in ("vectors", "features"):
        raise InputError(
            f"{where}: {family} have no score to sweep by; put {{{min(lists)}}} in the name"
        )
    for cell in _combinations(grid, where):
        name = pattern
        for key, value in (params | cell).items():
            name = name.replace(f"{{{key}}}", str(value))
        check_name(name, where)
        if name in RESERVED:
            raise InputError(
                f"{where}: '{name}' cannot be a name; sumlab has a system of that name"
            )
        cell |= {key: texts[cell[key]] for key, texts in named.items()}
        picks = _combinations(lists, where)
        methods = [validate(kind, params | cell | pick, where) for pick in picks]
        candidates = methods if len(methods) > 1 else []
        yield Variant(
            SystemId(family, name), reference, methods[0], pattern, train_on, len(candidates)
        )
        for number, method in enumerate(candidates, 1):
            yield Variant(SystemId(family, name, number), reference, method, pattern, train_on)


def _is_choice(kind: type[Method], key: str, value: object, pattern: str) -> bool:
    """For a parameter that may itself be a list, only a list of lists is a choice."""
    if not isinstance(value, list) or key not in kind.model_fields:
        return False
    if f"{{{key}}}" in pattern or not _takes_list(kind.model_fields[key].annotation):
        return True
    return any(isinstance(item, list) for item in value)


def _has_named_texts(kind: type[Method], key: str, value: object) -> bool:
    """A map in place of a text, such as a prompt, makes a grid whose members go by its keys."""
    field = kind.model_fields.get(key)
    return isinstance(value, dict) and field is not None and field.annotation is str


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
