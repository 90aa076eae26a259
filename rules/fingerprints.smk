# Reruns that do not depend on .snakemake/ or on dates.
#
# Each rule with a `code` parameter gets one more parameter and one more input. The parameter is a
# hash of the others, and the job writes it into its outputs' fingerprints. The input is a file that
# every launch rewrites. It counts as ancient while the fingerprints hold; otherwise it is newer
# than the outputs, and Snakemake runs the job.

import inspect
import uuid

from snakemake.io import is_callable

from sumlab.core.fingerprints import is_current
from sumlab.core.hashing import digest

LAUNCH = Path(".snakemake", "sumlab", "launch")
if workflow.is_main_process or not LAUNCH.exists():
    LAUNCH.parent.mkdir(parents=True, exist_ok=True)
    LAUNCH.write_text(str(uuid.uuid4()))


def track(tracked):
    # What a function of `input` or `threads` returns follows from what is hashed already.
    items = [*tracked.input, *filter(depends_on_wildcards_alone, tracked.params)]

    def evaluated(item, wildcards):
        if not is_callable(item):
            return item
        value, _ = tracked.apply_input_function(item, wildcards, incomplete_checkpoint_func=reraise)
        return value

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


def depends_on_wildcards_alone(parameter):
    if not callable(parameter):
        return True
    arguments = inspect.signature(parameter).parameters.values()
    return sum(argument.default is argument.empty for argument in arguments) == 1


def backdate_if_in_the_future(output):
    """A copy from a machine whose clock runs ahead would look newer than the launch."""
    for path in (Path(output), Path(output, ".snakemake_timestamp")):
        if path.exists() and path.stat().st_mtime > time.time():
            os.utime(path, (0, 0))


for each in list(workflow.rules):
    if each.basedir == workflow.current_basedir and "code" in each.params.keys():
        if "recipe" not in each.params.keys():
            track(each)
