"""What earlier releases stored, in today's shape. No other module knows an earlier shape.

Each function takes the number of the stored format, or finds it in what it is given. Three releases
wrote format 1, and each added keys to it, so within that format a missing key gets its default.
"""

import ast
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sumlab.core.budget import Budget
from sumlab.core.counts import Measure
from sumlab.core.folds import model_folder
from sumlab.core.hashing import file_hash, hash_without_docstrings

Json = dict[str, Any]

# Tables

# By table: the columns that format 1 may lack, each with its value in every row.
_ADDED_COLUMNS: dict[str, Json] = {
    "documents": {"query": "", "group": "", "order": 0},
    "sentences": {"source": 0},
    "comparisons": {"detectable": None},
}
_CORPUS_REMARKS = {
    "validation": "cross",
    "is_numbered": False,
    "skipped": {},
    "has_references": True,
    "revision": "",
}


def table(name: str, stored: pa.Table, format: int) -> pa.Table:
    for column, value in _ADDED_COLUMNS.get(name, {}).items() if format == 1 else ():
        if column not in stored.column_names:
            stored = stored.append_column(column, pa.repeat(value, len(stored)))
    return stored


def remarks(name: str, stored: Json, format: int, path: Path) -> Json:
    """Those of the table at `path`. Format 1 has the summaries' protocols only in the scores."""
    if format == 1 and name == "documents":
        return _CORPUS_REMARKS | stored
    if format == 1 and name == "summaries":
        scores = _scores_in(path.resolve().parents[1])
        of_summaries = (row for row in scores if row["task"] == "summarization")
        return stored | {"protocols": {row["system"]: row["protocol"] for row in of_summaries}}
    return stored


def corpus_has(table: str, format: int) -> bool:
    return format > 1 or table not in ("asides", "fields")


def _scores_in(study: Path | None) -> list[Json]:
    if study is None or not (study / "scores.parquet").is_file():
        return []
    return pq.ParquetFile(study / "scores.parquet").read().to_pylist()


# Models


def model_manifest(stored: Json) -> Json:
    """A model.json. The first release listed the parts that are files apart from the others."""
    if stored["format"] > 1:
        return stored
    files = stored.get("files", {})
    parts = {key: {"sumlab.type": "file", "name": name} for key, name in files.items()}
    return {"sizes": {}} | stored | {"values": stored["values"] | parts}


def model_in_a_table(path: Path) -> Json:
    """The first two releases kept the position equations only as a table."""
    return {"equations": pq.ParquetFile(path).read().to_pylist()}


# Bundles


def bundle_setup(stored: Json, format: int) -> Json:
    """A bundle's scoring.json. Format 1 kept the tokenizer's settings and word lists apart."""
    if format > 1:
        return stored
    setup, scoring = dict(stored), dict(stored["scoring"])
    tokens = scoring.pop("tokens")
    setup["with_unreferenced"] = scoring.pop("with_unreferenced", False)
    scoring |= {
        "stem": tokens["stem"],
        "max_words": tokens["max_words"],
        "tokenizer": tokens["kind"],
        "clean": False,
    }
    scoring |= {key: setup.pop(key) or None for key in ("stopwords", "exceptions")}
    return setup | {"scoring": scoring}


# A study's record

_CONFIG: Json = {
    "sentences": None,
    "validation": "cross",
    "published": [],
    "table": {"systems": [], "measures": []},
}
_CORPUS = {"shareable": False, "published": [], "whole": {}, "has_query": False, "revision": ""}
# The first release had these on every corpus, and recorded none. Its tables showed no others.
_FIRST_MEASURES = {
    "summarization": [
        *(Measure(f"rouge{kind}_f1", f"ROUGE-{kind}") for kind in ("2", "1", "L", "SU4")),
        Measure("words", "Words", tested=False, digits=0),
    ],
    "linking": [
        Measure("sentence_f1", "F1"),
        Measure("sentence_precision", "P", tested=False),
        Measure("sentence_recall", "R", tested=False),
    ],
    "facets": [Measure("facet_macro_f1", "Macro-F1"), Measure("facet_f1", "Micro-F1")],
    "position": [Measure("squared_error", "Squared error", lower_is_better=True, digits=4)],
}
# The keys of a system in format 1 that are today's too, and those that are now its description's.
_OF_A_SYSTEM = (
    "family", "name", "method", "seeds", "language", "sentence_breaks", "inputs", "training_inputs",
    "candidates", "given", "protocol", "batch", "version", "labels",
)  # fmt: skip
_OF_A_DESCRIPTION = ("about", "grid", "is_chance", "writes", "own_budget", "choice")


def study_record(stored: Json, folder: Path | None = None) -> Json:
    """The study.json of one corpus. `folder` is where it lies now, unless that is in a bundle."""
    if stored["format"] > 1:
        return stored
    config = _CONFIG | stored["config"]
    config["corpus"] = {key: value for key, value in config["corpus"].items() if key != "split_by"}
    config["scoring"] = config["scoring"] | {"clean": False, "by": None}
    defaults = {
        "folder": f"results/{stored['study']}",
        "measures": _FIRST_MEASURES,
        "grids": [],
        "baselines": config["scoring"]["baselines"],
        "judges": [],
    }
    record: Json = defaults | stored | {"format": 2, "config": config}
    record["corpus"] = _CORPUS | (stored.get("corpus") or _corpus_in_the_scores(stored, folder))
    if "ratings" in record:
        record["ratings"] = {"counted": []} | record["ratings"]
    systems = _resolved_systems(record, folder)
    places = [_moved(".", record, folder), Path.cwd()] if folder else []
    record["systems"] = list(map(_system, systems))
    record["descriptions"] = {_path(each): _description(each, places) for each in systems}
    return record


def _corpus_in_the_scores(record: Json, folder: Path | None) -> Json:
    return {"name": next((row["corpus"] for row in _scores_in(folder)), record["study"])}


def _system(stored: Json) -> Json:
    params = dict(stored["params"])
    if stored["method"] in ("genetic", "outputs") and params.pop("cut", False):
        params["overflow"] = "cut"
    return {key: stored[key] for key in _OF_A_SYSTEM if key in stored} | {
        "params": params,
        "budget": Budget.of(stored.get("words"), stored.get("sentences")),
        "trained_in": Path(stored.get("trained_in", "")).name,
    }


def _description(stored: Json, places: list[Path]) -> Json:
    """The user's files may lie in any of the `places`."""
    model = stored["model"]
    if model and not model.endswith(".parquet"):
        model = str(model_folder(model, stored["seeds"][0]))
    files = stored.get("files", {}) | stored.get("data", {})
    method = Path(stored["method"])
    unhashed = {method.name: ""} if method.suffix == ".py" else {}
    for name, then in stored.get("users_files", unhashed).items():
        path = str(method.parent / name)
        files[path] = _todays_hash([place / path for place in places], then)
    return {key: stored[key] for key in _OF_A_DESCRIPTION if key in stored} | {
        "is_cross_validated": bool(stored.get("fold_models")),
        "model": model,
        "files": files,
    }


def _todays_hash(copies: list[Path], then: str) -> str:
    """Of a user's code. The first release kept none, and the second left docstrings out of it."""
    for path in copies:
        with suppress(OSError, SyntaxError):
            if then in ("", hash_without_docstrings(ast.parse(path.read_bytes()))):
                return file_hash(path)
    return then


def _resolved_systems(record: Json, folder: Path | None) -> list[Json]:
    """As the third release had them. The first two recorded little beyond a system's needs."""
    if all("inputs" in each for each in record["systems"]):
        return record["systems"]
    systems = _own_systems(record)
    for system in list(systems.values()):
        if system.get("trained_in") and folder:
            with suppress(OSError, ValueError, KeyError):  # its scores open without the other
                home = _moved(system["trained_in"], record, folder) / "study.json"
                systems |= _trained_elsewhere(system, _own_systems(json.loads(home.read_bytes())))
    return list(systems.values())


def _own_systems(record: Json) -> dict[str, Json]:
    """Those that one record of the first two releases tells of, by their paths."""
    systems = {_path(each): dict(each) for each in record["systems"]}
    for path, system in systems.items():
        system["inputs"] = {"/".join(need): "/".join(need) for need in system["needs"]}
        # Imported summaries were stored as a model. They are now read from their file.
        system["model"] = "" if system["method"] == "outputs" else system["model"] or ""
        has_folds = Path(system["model"]).name == "test" and not system.get("trained_in")
        system["fold_models"] = has_folds
        if system["sweep"]:
            system["candidates"] = [p for p in systems if p.startswith(f"{path}~") and "@" not in p]
            system["choice"] = f"{record['folder']}/models/{path}/choice.json"
    if position := record["config"]["position"]:  # the equations were no system
        systems["equations/learned"] = {
            "family": "equations",
            "name": "learned",
            "method": "learned",
            "params": position | {"seeds": record["config"]["seeds"]},
            "inputs": {},
            "model": f"{record['folder']}/equations/test.parquet",
        }
    return systems


def _trained_elsewhere(system: Json, at_home: dict[str, Json]) -> dict[str, Json]:
    """The system and its parts, which only the study that trained it recorded."""
    mark, found = f"^{Path(system['trained_in']).name}", dict[str, Json]()
    here = {key: system[key] for key in ("words", "sentences", "language", "trained_in")}

    def take_over(path: str, own_mark: str = mark) -> str:
        if path not in at_home:  # it is made from the gold
            return path
        part = at_home[path]
        found[path + own_mark] = (part | here) | {
            "name": part["name"] + own_mark,
            "inputs": {need: take_over(provider) for need, provider in part["inputs"].items()},
            "candidates": list(map(take_over, part.get("candidates", []))),
            "fold_models": False,
        }
        return path + own_mark

    take_over(_path(system), own_mark="")
    return found


def _path(system: Json) -> str:
    return f"{system['family']}/{system['name']}"


def _moved(path: str, record: Json, folder: Path) -> Path:
    """A path from where the study ran, now that the study lies in `folder`."""
    return Path(os.path.normpath(folder.resolve() / os.path.relpath(path, record["folder"])))
