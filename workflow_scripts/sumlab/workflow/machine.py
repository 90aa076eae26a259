"""Whether this machine can run a study. Without conda, fail now rather than an hour into it."""

import platform
import subprocess
import sys
from importlib.util import find_spec

from sumlab.core.errors import InputError
from sumlab.core.hub import check_torch
from sumlab.corpora.hub import NEEDS_THE_LIBRARY
from sumlab.workflow.study import Study

PYTHONS = ((3, 11), (3, 12), (3, 13))
PLATFORMS = ("linux", "darwin")


def check_machine(study: Study, with_conda: bool) -> None:
    if sys.platform not in PLATFORMS:
        raise InputError(
            f"sumlab runs on Linux and macOS, not on {platform.system()}; use WSL there"
        )
    if with_conda:
        return
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        raise InputError(
            "the versions of numba and torch that sumlab pins have no wheel for Intel Macs"
        )
    if sys.version_info[:2] not in PYTHONS:
        supported = ", ".join(f"{major}.{minor}" for major, minor in PYTHONS)
        raise InputError(f"sumlab needs Python {supported}, not {platform.python_version()}")
    if study.config.corpus.hub and not find_spec("datasets"):
        raise InputError(NEEDS_THE_LIBRARY)
    users = _users_of_environments(study)
    if "neural" in users:
        check_torch(users["neural"], ", or add `--sdm conda`")
    if "learning" in users and sys.platform == "darwin" and not _boosters_load():
        raise InputError(
            f"{users['learning']} needs LightGBM and XGBoost, which do not load without OpenMP: "
            "run `brew install libomp`, or add `--sdm conda`"
        )


def _users_of_environments(study: Study) -> dict[str, str]:
    systems = study.lineage(*(system for system in study.listed if system.task))
    users = {m.declaration.environment: f"the metric {m.name}" for m in study.metrics.values()}
    return users | {study.variant(s.id).declaration.environment: s.path for s in systems}


def _boosters_load() -> bool:
    command = [sys.executable, "-c", "import lightgbm, xgboost"]
    return subprocess.run(command, capture_output=True).returncode == 0
