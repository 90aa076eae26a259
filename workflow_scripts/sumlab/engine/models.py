"""A model on disk: `model.json`, and each large part in its library's own format. No pickles."""

import json
import sys
from collections import OrderedDict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sumlab.core.errors import InputError
from sumlab.core.tables import FORMAT_VERSION, check_format
from sumlab.method import Model

_TRUSTED = ("sklearn.", "numpy.", "scipy.")


def save_model(model: Model, folder: Path, made_by: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        name: _save_part(part, folder / f"part-{n}") for n, (name, part) in enumerate(model.items())
    }
    manifest = {
        "format": FORMAT_VERSION,
        "made_by": made_by,
        "files": {name: file.name for name, file in files.items() if file},
        "values": {name: model[name] for name, file in files.items() if not file},
    }
    (folder / "model.json").write_text(json.dumps(manifest, default=_plain_number), "utf-8")


def load_model(folder: Path) -> Model:
    if not (folder / "model.json").is_file():
        raise InputError(f"{folder}: holds no model.json; run the study first")
    manifest = json.loads((folder / "model.json").read_text("utf-8"))
    check_format(folder, manifest["format"])
    parts = {name: _load_part(folder / file) for name, file in manifest["files"].items()}
    return manifest["values"] | parts


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise InputError(
        f"a model cannot hold a {type(value).__name__} there; see docs/adding-a-method.md"
    )


def _save_part(part: Any, stem: Path) -> Path | None:
    library = type(part).__module__.split(".")[0]
    if isinstance(part, np.ndarray):
        np.save(path := stem.with_suffix(".npy"), part, allow_pickle=False)
    elif library in ("lightgbm", "xgboost"):
        part.save_model(path := stem.with_suffix(".lgb" if library == "lightgbm" else ".ubj"))
    elif isinstance(part, OrderedDict):
        import torch

        torch.save(part, path := stem.with_suffix(".pt"))
    elif library == "sklearn":
        _skops().dump(part, path := stem.with_suffix(".skops"))
    else:
        return None
    return path


def _load_part(path: Path) -> Any:
    if path.suffix == ".npy":
        return np.load(path, allow_pickle=False)
    if path.suffix == ".lgb":
        import lightgbm

        return lightgbm.Booster(model_file=path)
    if path.suffix == ".ubj":
        import xgboost

        return xgboost.Booster(model_file=path)
    if path.suffix == ".pt":
        import torch

        return torch.load(path, weights_only=True)
    types = _skops().get_untrusted_types(file=path)
    return _skops().load(path, trusted=[name for name in types if name.startswith(_TRUSTED)])


@cache
def _skops() -> Any:
    # skops walks every package of scikit-learn, and this one would spend seconds loading torch.
    shim = "sklearn.externals.array_api_compat.torch"
    hidden = sys.modules.setdefault(shim, None) is None  # type: ignore[arg-type]
    import skops.io

    if hidden:
        del sys.modules[shim]
    return skops.io
