"""The models that come with sumlab: a study's final ones, with just enough of its record.

`make pretrained` runs that study, and then this module with the study's folder.
"""

import json
import shutil
import sys
from pathlib import Path

from sumlab.tables.parquet import read_json

NAME = "pretrained"
FOLDER = Path(__file__).parents[1] / NAME


def study_folder(model: str | Path) -> Path:
    """A study of the user's own that has this name comes first."""
    is_shipped = str(model) == NAME and not Path(model, "study.json").exists()
    return FOLDER if is_shipped else Path(model)


def ship(study: Path, target: Path = FOLDER) -> None:
    record = read_json(study / "study.json")
    shutil.rmtree(target / "models", ignore_errors=True)
    for description in record["descriptions"].values():
        if description["model"]:
            model = Path(description["model"]).relative_to(record["folder"])
            shutil.copytree(study / model, target / model, dirs_exist_ok=True)
    kept = {key: record[key] for key in ("format", "study", "folder", "systems", "descriptions")}
    kept["config"] = {"language": record["config"]["language"]}
    (target / "study.json").write_text(json.dumps(kept, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    ship(Path(sys.argv[1]))
