"""Filling the templates in web/. A page is one file that needs no network."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sumlab.evaluation.captions import counted

JSON: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}


def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = JSON
    environment.filters["counted"] = counted
    return environment
