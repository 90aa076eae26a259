"""A model on disk: `model.json`, and each large part in its library's own format. No pickles."""

import json
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from sumlab.core.documents import Model
from sumlab.core.errors import InputError
from sumlab.core.imports import as_if_absent
from sumlab.tables import migrations
from sumlab.tables.parquet import FORMAT_VERSION, check_format, read_json

_TRUSTED = ("sklearn.", "numpy.", "scipy.")
# Marks an object that stands for what JSON cannot hold, such as a set, or a number as a key.
_TAG = "sumlab.type"
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_MAPPINGS: dict[str, Any] = {k.__name__: k for k in (dict, Counter, OrderedDict, defaultdict)}
_DEFAULTS: dict[str, Any] = {
    kind.__name__: kind for kind in (int, float, str, list, set, dict, Counter)
}


def save_model(model: Model, folder: Path, made_by: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    files: list[Path] = []
    values = _encoded(model, folder, files)
    sizes = {file.name: file.stat().st_size for file in files}
    manifest = {"format": FORMAT_VERSION, "made_by": made_by, "sizes": sizes, "values": values}
    (folder / "model.json").write_text(json.dumps(manifest), "utf-8")


def load_model(folder: Path) -> Model:
    if folder.is_file():
        return migrations.model_in_a_table(folder)
    if not (folder / "model.json").is_file():
        raise InputError(f"{folder}: holds no model.json; run the study first")
    manifest = read_json(folder / "model.json")
    check_format(folder, manifest["format"])
    manifest = migrations.model_manifest(manifest)
    for name, size in manifest["sizes"].items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise _damaged(folder / name, f"it should have {size} bytes")
    return _decoded(manifest["values"], folder)


def _encoded(value: Any, folder: Path, files: list[Path]) -> Any:
    """Types are matched exactly, as a subclass would come back as its base."""
    if isinstance(value, np.generic):
        value = value.item()
    kind = type(value)
    if value is None or kind in (str, int, float, bool):
        return value
    if file := _save_part(value, folder / f"part-{len(files)}"):
        files.append(file)
        return {_TAG: "file", "name": file.name}
    if kind is list:
        return [_encoded(item, folder, files) for item in value]
    if kind is dict and all(type(key) is str and key != _TAG for key in value):
        return {key: _encoded(item, folder, files) for key, item in value.items()}
    if kind in _COLLECTIONS.values():
        items = _encoded(list(value), folder, files)
        if kind is not tuple:
            items.sort(key=json.dumps)  # the same model must give the same file
        return {_TAG: kind.__name__, "items": items}
    if kind not in _MAPPINGS.values():
        raise InputError(f"a model cannot hold a {kind.__name__}; see docs/adding-a-method.md")
    default = getattr(value, "default_factory", None)
    if default and default not in _DEFAULTS.values():
        raise InputError(f"a model's defaultdict must default to one of {', '.join(_DEFAULTS)}")
    items = _encoded([list(pair) for pair in value.items()], folder, files)
    return {_TAG: kind.__name__, "items": items, "default": default and default.__name__}


def _decoded(value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_decoded(item, folder) for item in value]
    if not isinstance(value, dict):
        return value
    if _TAG not in value:
        return {key: _decoded(item, folder) for key, item in value.items()}
    if value[_TAG] == "file":
        return _load_part(folder / value["name"])
    items = _decoded(value["items"], folder)
    if value[_TAG] in _COLLECTIONS:
        return _COLLECTIONS[value[_TAG]](items)
    if value["default"] in _DEFAULTS:
        return defaultdict(_DEFAULTS[value["default"]], items)
    mapping = _MAPPINGS[value[_TAG]]()
    mapping.update(dict(items))
    return mapping


def _damaged(path: Path, cause: object) -> InputError:
    return InputError(
        f"{path}: damaged or cut short ({cause}); delete its folder and rerun the study"
    )


def _save_part(part: Any, stem: Path) -> Path | None:
    library = type(part).__module__.split(".")[0]
    if type(part) in (np.ndarray, np.memmap):
        np.save(path := stem.with_suffix(".npy"), part, allow_pickle=False)
    elif library in ("lightgbm", "xgboost"):
        part.save_model(path := stem.with_suffix(".lgb" if library == "lightgbm" else ".ubj"))
    elif type(part).__name__ == "Tensor" or _is_state_dict(part):
        import torch

        torch.save(part, path := stem.with_suffix(".pt"))
    elif library == "sklearn":
        _skops().dump(part, path := stem.with_suffix(".skops"))
    else:
        return None
    return path


def _is_state_dict(part: object) -> bool:
    values = part.values() if isinstance(part, OrderedDict) else ()
    return any(type(value).__module__.startswith("torch") for value in values)


def _load_part(path: Path) -> Any:
    try:
        return _read_part(path)
    except ImportError:
        raise
    except Exception as error:  # each library has its own kinds
        raise _damaged(path, str(error).split("\n")[0]) from error


def _read_part(path: Path) -> Any:
    if path.suffix == ".npy":
        return np.load(path, allow_pickle=False)
    if path.suffix == ".lgb":
        import lightgbm

        if b"end of parameters" not in path.read_bytes():
            raise EOFError("its end is missing")  # LightGBM itself would crash
        return lightgbm.Booster(model_file=path)
    if path.suffix == ".ubj":
        import xgboost

        return xgboost.Booster(model_file=path)
    if path.suffix == ".pt":
        import torch

        return torch.load(path, map_location="cpu", weights_only=True)
    types = _skops().get_untrusted_types(file=path)
    return _skops().load(path, trusted=[name for name in types if name.startswith(_TRUSTED)])


def _skops() -> Any:
    """It imports every package of scikit-learn, of which one would spend seconds on torch."""
    with as_if_absent("torch"):
        import skops.io

    return skops.io
