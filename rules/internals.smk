# All that sumlab uses of Snakemake without a promise that it stays. pyproject.toml therefore allows
# only the versions that this was tested with.

import logging
import re
import time
import uuid

from snakemake.io import is_callable
from snakemake.settings.enums import Quietness
from snakemake.workflow import NOTHING_TO_BE_DONE_MSG

from sumlab.core.hashing import digest
from sumlab.core.plugins.code_hash import code_hash
from sumlab.workflow.fingerprints import is_current
from sumlab.workflow.jobs import Job

IS_THE_LAUNCH = workflow.is_main_process  # rather than a job on a cluster
WITH_CONDA = bool(workflow.deployment_settings.deployment_method)
LAUNCH = Path(".snakemake", "sumlab", "launch")


def track_fingerprints():
    """Reruns that do not depend on .snakemake/ or on dates.

    Each of our rules that writes a result gets one more parameter and one more input. The
    parameter is a hash of the others and of the script's code, and the job writes it into its
    outputs' fingerprints. The input is a file that every launch rewrites. It counts as ancient
    while the fingerprints hold; otherwise it is newer than the outputs, and Snakemake runs the job.
    """
    if IS_THE_LAUNCH or not LAUNCH.exists():
        LAUNCH.parent.mkdir(parents=True, exist_ok=True)
        LAUNCH.write_text(str(uuid.uuid4()))
    for each in list(workflow.rules):
        is_ours = Path(str(each.basedir)) == ROOT / "rules"
        writes_a_result = any(str(output).startswith("results/") for output in each.output)
        if is_ours and writes_a_result and "recipe" not in each.params.keys():
            track(each)


def track(tracked):
    items = [code_hash(ROOT / "rules" / tracked.script), *tracked.input, *tracked.params]

    def evaluated(item, wildcards):
        if not is_callable(item):
            return item
        value, _ = tracked.apply_input_function(item, wildcards, incomplete_checkpoint_func=reraise)
        return value.recipe if isinstance(value, Job) else value

    def recipe(wildcards):
        return digest([evaluated(item, dict(wildcards.items())) for item in items])

    def launch(wildcards):
        wanted = recipe(wildcards)
        outputs = [str(output) for output in tracked.expand_output(dict(wildcards.items()))[0]]
        if all(is_current(output, wanted) for output in outputs):
            return ancient(str(LAUNCH))
        for output in outputs:
            backdate_if_in_the_future(output)
        return str(LAUNCH)

    tracked.set_params(recipe=recipe)
    tracked.set_input(launch=launch)


def reraise(checkpoint_is_pending):
    """Snakemake then asks again after the checkpoint."""
    raise checkpoint_is_pending


def backdate_if_in_the_future(output):
    """A copy from a machine whose clock runs ahead would look newer than the launch."""
    for path in (Path(output), Path(output, ".snakemake_timestamp")):
        if path.exists() and path.stat().st_mtime > time.time():
            os.utime(path, (0, 0))


def drop_default_rate_limit():
    """Under a rate limit, each finished job makes the scheduler wake once more every second, until
    it takes a whole core. No option lifts the default of 100 jobs a second."""
    limit = workflow.scheduler.job_rate_limiter
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def before_jobs(function):
    """Calls `function` with None once the graph is built, and then with each job's number before
    it starts. Snakemake has no hook for a dry run, or for the graph after a checkpoint."""

    def on_record(record):
        event = getattr(record, "event", None)
        if event in ("run_info", "job_info"):
            function(getattr(record, "jobid", None))
        return True

    if IS_THE_LAUNCH:
        logger.addFilter(on_record)  # a filter sees each record, however quiet the log is


def when_nothing_is_to_do(function):
    """Snakemake then calls no `onsuccess`."""

    def on_record(record):
        if record.msg == NOTHING_TO_BE_DONE_MSG and not is_a_dry_run():
            function()
        return True

    if IS_THE_LAUNCH:
        logger.addFilter(on_record)


def target_rules():
    return {job.rule.name for job in workflow.dag.targetjobs}


def jobs_to_come():
    """The outputs of each job that has yet to end, by its number."""
    dag = workflow.dag
    return {dag.jobid(job): list(map(str, job.output)) for job in dag.needrun_jobs()}


def is_a_dry_run():
    return workflow.dryrun


def jobs_share_the_console():
    return workflow.local_exec


def hide_rule_exceptions():
    """A script that ends with status 1 has said why. Of one that was killed, the signal is kept."""

    def on_record(record):
        text = str(record.msg)
        if not (
            text.startswith("RuleException:\nCalledProcessError") and str(ROOT / "rules") in text
        ):
            return True
        ending = re.search(
            r"(died with .*|returned non-zero exit status \d+)\.$", text, re.MULTILINE
        )
        if ending:
            record.msg = f"A job {ending[1]}."
        return not (ending and ending[1].endswith("status 1"))

    logger.addFilter(on_record)


def show_errors_when_quiet():
    """`--quiet all` hides errors too, so a locked folder would end the run without a word."""
    if IS_THE_LAUNCH and Quietness.ALL in (workflow.output_settings.quiet or ()):
        errors = logging.StreamHandler()
        errors.addFilter(lambda record: record.levelno >= logging.ERROR)
        logger.addHandler(errors)
