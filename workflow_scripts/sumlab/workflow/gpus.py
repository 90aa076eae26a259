"""One job at a time on each of a machine's GPUs."""

import fcntl
import os
import platform
import shutil
import subprocess
import time
from pathlib import Path
from typing import TextIO

LOCKS = Path(".snakemake", "sumlab", "gpus")


def take_a_gpu() -> TextIO | None:
    """Waits for a free one, and hides the others. It is this process's while the file is open."""
    LOCKS.mkdir(parents=True, exist_ok=True)
    # On a cluster, two submissions may each call their own GPU 0.
    place, devices = f"{platform.node()}-{os.getenv('SLURM_JOB_ID', '')}", _devices()
    while devices:
        for device in devices:
            lock = (LOCKS / f"{place}-{device.replace('/', '-')}").open("w")
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                lock.close()
            else:
                os.environ["CUDA_VISIBLE_DEVICES"] = device
                return lock
        time.sleep(1)
    return None


def _devices() -> list[str]:
    if "CUDA_VISIBLE_DEVICES" in os.environ:
        return os.environ["CUDA_VISIBLE_DEVICES"].replace(",", " ").split()
    if not shutil.which("nvidia-smi"):
        return []
    command = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    done = subprocess.run(command, capture_output=True, text=True)
    return [] if done.returncode else done.stdout.split()
