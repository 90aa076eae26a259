"""Reading a finished study's `study.json`, whichever release wrote it."""

from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.methods.base import EQUATIONS
from sumlab.methods.running.packaged import study_folder
from sumlab.methods.running.system import System
from sumlab.tables.parquet import check_format, read_json


def is_a_study(folder: str | Path) -> bool:
    return (study_folder(folder) / "study.json").is_file()


def read_record(folder: str | Path) -> dict[str, Any]:
    path = study_folder(folder) / "study.json"
    if not path.is_file():
        raise InputError(
            f"{folder}: holds no study.json; name a finished study, such as results/aclsum, "
            "or say pretrained"
        )
    record = read_json(path)
    check_format(path, record["format"])
    if "corpora" in record:
        names = ", ".join(str(Path(folder, "corpora", name)) for name in record["corpora"])
        raise InputError(f"{folder}: a study of several corpora; name one of {names}")
    return {"folder": f"results/{record['study']}"} | record


def systems_in(record: dict[str, Any]) -> dict[str, System]:
    specs = record["systems"]
    if specs and "inputs" not in specs[0]:
        specs = [_resolved(spec, record) for spec in specs] + _equations(record)
    return {system.path: system for system in map(System.model_validate, specs)}


def _resolved(spec: dict[str, Any], record: dict[str, Any]) -> dict[str, Any]:
    """Earlier releases recorded a system's needs, and left the rest to be worked out."""
    path, needs = f"{spec['family']}/{spec['name']}", ["/".join(need) for need in spec["needs"]]
    found = spec | {"model": spec["model"] or "", "inputs": {need: need for need in needs}}
    if spec["sweep"]:
        paths = [f"{other['family']}/{other['name']}" for other in record["systems"]]
        found["candidates"] = [p for p in paths if p.startswith(f"{path}~") and "@" not in p]
        found["choice"] = f"{record['folder']}/models/{path}/choice.json"
    return found


def _equations(record: dict[str, Any]) -> list[dict[str, Any]]:
    """They were no system then, and a table stood for their model."""
    config, table = record["config"], f"{record['folder']}/equations/test.parquet"
    if not config.get("position"):
        return []
    params = config["position"] | {"seeds": config["seeds"]}
    return [EQUATIONS._asdict() | {"method": EQUATIONS.name, "params": params, "model": table}]
