"""Reading a finished study's `study.json`."""

from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.methods.running.packaged import study_folder
from sumlab.methods.running.system import Description, System
from sumlab.tables import migrations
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
    return migrations.study_record(record, path.parent)


def systems_in(record: dict[str, Any]) -> dict[str, System]:
    """By their paths."""
    return {system.path: system for system in map(System.model_validate, record["systems"])}


def descriptions_in(record: dict[str, Any]) -> dict[str, Description]:
    """By the paths of their systems."""
    stored = record["descriptions"]
    return {path: Description.model_validate(fields) for path, fields in stored.items()}
