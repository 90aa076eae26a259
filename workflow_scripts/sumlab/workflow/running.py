"""What every rule's script shares: the log, the fingerprint and a readable failure."""

import gc
import itertools
import os
import shutil
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeAlias

from sumlab.core import cache
from sumlab.core.errors import InputWarning
from sumlab.core.hashing import digest
from sumlab.core.progress import also_tell, tell
from sumlab.workflow import fingerprints
from sumlab.workflow.gpus import take_a_gpu
from sumlab.workflow.optional_imports import load_arrow_without_pandas
from sumlab.workflow.told import Console

# A rule's outputs, by the names that it gives them.
Outputs: TypeAlias = Any

HEARTBEAT_MINUTES = 2


def run(main: Callable[[Any, Outputs], None], snakemake: Any) -> None:
    """Calls `main` with the rule's job and outputs. What it prints goes to the job's log, while
    progress and a failure reach the console."""
    log_file = snakemake.log[0]
    also_tell(Console(os.fdopen(os.dup(2), "w", buffering=1)))
    log = os.open(log_file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
    os.dup2(log, 1)
    os.dup2(log, 2)
    # Snakemake limits BLAS and OpenMP, but not the thread pool of Hugging Face's tokenizers.
    os.environ["RAYON_NUM_THREADS"] = str(snakemake.threads)
    cache.use_that_of_studies()
    gpu = take_a_gpu() if snakemake.resources.get("gpu") else None
    if not snakemake.resources.get("gpu"):
        os.environ["CUDA_VISIBLE_DEVICES"] = ""  # torch would take any GPU that it finds
    gc.set_threshold(50_000)  # at Python's 700, looking for cycles is a tenth of a small job
    warnings.showwarning = _show_warning
    threading.Thread(target=_heartbeat, args=[log_file], daemon=True).start()
    try:
        with gpu or nullcontext():
            _run_with_fingerprint(main, snakemake)
    except Exception as error:
        # The console comes first: a full disk may refuse the traceback.
        tell(f"{snakemake.rule} failed: {error or type(error).__name__} (log: {log_file})")
        traceback.print_exc()
        sys.exit(1)
    gc.freeze()  # or Python searches every library for cycles on its way out


def _run_with_fingerprint(main: Callable[[Any, Outputs], None], snakemake: Any) -> None:
    job, outputs, recipe = snakemake.params.job, snakemake.output, snakemake.params.get("recipe")
    if recipe is None:
        return main(job, outputs)
    if job.needs_no_pandas:
        load_arrow_without_pandas()
    inputs = [str(path) for path in snakemake.input if path != snakemake.input.launch]
    stamps = fingerprints.start_job(inputs, outputs)
    main(job, outputs)
    fingerprints.finish_job(snakemake.rule, recipe, stamps, outputs)


@contextmanager
def checkpoints(output: Path, recipe: str, inputs: Iterable[str]) -> Iterator[Path]:
    """A folder that outlives a failure. A job with other inputs or code gets another one."""
    all_attempts = output.with_name(f".{output.name}.checkpoints")
    yield all_attempts / digest(recipe, [*map(fingerprints.stamp, inputs)])
    shutil.rmtree(all_attempts, ignore_errors=True)


def _show_warning(
    message: Warning | str, category: type[Warning], filename: str, lineno: int, *_: Any, **__: Any
) -> None:
    if issubclass(category, InputWarning):
        tell(f"warning: {message}")
    else:
        sys.stderr.write(warnings.formatwarning(message, category, filename, lineno))


def _heartbeat(log: str) -> None:
    """For work inside a library that reports no progress of its own."""
    for minutes in itertools.count(HEARTBEAT_MINUTES, HEARTBEAT_MINUTES):
        time.sleep(60 * HEARTBEAT_MINUTES)
        tell(f"Still running after {minutes} minutes: {log}")
