"""Checking settings against their types, with a message that names the nearest valid choice."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from sumlab.core.errors import InputError, unknown

Validated = TypeVar("Validated", bound=BaseModel)


def validate(model: type[Validated], values: Mapping[str, Any], where: str) -> Validated:
    try:
        return model(**{str(key): value for key, value in values.items()})
    except ValidationError as error:
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    *parents, key = [str(part) for part in problem["loc"]] or [""]
    if problem["type"] == "extra_forbidden":
        message = unknown("key", key, _section(model, parents).model_fields)
        raise InputError(f"{_place(where, *parents)}: {message}")
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "literal_error":
        valid = problem["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        message = unknown("value", str(problem["input"]), valid)
    elif problem["type"] not in ("missing", "value_error"):
        message += f", not {problem['input']!r}"
    raise InputError(f"{_place(where, *parents, key)}: {message}".removeprefix(": "))


def _place(*keys: str) -> str:
    return ".".join(filter(None, keys))


def _section(model: type[BaseModel], keys: list[str]) -> type[BaseModel]:
    for key in keys:
        if key in model.model_fields:
            annotation: Any = model.model_fields[key].annotation
            model = (get_args(annotation) or [annotation])[0]
    return model
