"""What a job asks of the machine. Methods and metrics declare it alike."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Resources:
    environment: str = "core"  # one of envs/, or the path of a conda environment file
    _: KW_ONLY
    threads: int = 1
    mem_mb: int = 1500
    minutes: int = 10
    gpu: bool = False
