"""The software that a study ran with."""

import platform
from importlib.metadata import distributions
from typing import Any

from sumlab.study.config import WORKFLOW


def package_versions(with_conda: bool) -> dict[str, Any]:
    """The launcher's packages and, where jobs run in conda environments, their pinned ones."""
    launcher = {package.name.lower(): package.version for package in distributions()}
    versions: dict[str, Any] = {
        "python": platform.python_version(),
        "launcher": dict(sorted(launcher.items())),
    }
    for pins in sorted(WORKFLOW.glob("envs/*.pin.txt")) if with_conda else ():
        lines = (line for line in pins.read_text().split("\n") if line.startswith("http"))
        builds = (line.rsplit("/", 1)[1].rsplit("-", 2) for line in lines)
        versions[f"conda {pins.name}"] = {name: version for name, version, _ in builds}
    return versions
