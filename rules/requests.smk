# Requests to servers may cost money. A run says how many it will send before it sends any, and
# how many tokens they used afterwards.

from tempfile import TemporaryDirectory

from sumlab.core.cache import use_that_of_studies
from sumlab.workflow.fingerprints import fingerprint_path, read_fingerprint
from sumlab.llm.usage import Usage

use_that_of_studies()
ASKING = [each for each in STUDIES.values() if each.asking_servers]
ANNOUNCED = {}  # the outputs of the jobs that have been counted, by the jobs' numbers


def announce_requests(starting):
    """Counts the jobs that are new to the graph, unless the one that is `starting` is known."""
    if not ASKING or starting in ANNOUNCED:
        return
    jobs = jobs_to_come()
    to_come = {path for outputs in jobs.values() for path in outputs}
    new = {path for number in jobs.keys() - ANNOUNCED.keys() for path in jobs[number]}
    with TemporaryDirectory() as scratch:
        for each in ASKING:
            # A real run soon has its plan. A dry run never will, so it counts the whole study.
            is_unplanned = each.paths.plan in to_come
            if is_unplanned and not is_a_dry_run():
                jobs = {number: files for number, files in jobs.items() if not is_in(each, files)}
            elif is_in(each, new):
                for line in forecast(each, to_come, None if is_unplanned else new, Path(scratch)):
                    print(f"{each.corpus_name}: {line}", file=sys.stderr)
    ANNOUNCED.update(jobs)


def is_in(study, paths):
    return any(path.startswith(f"{study.paths.folder}/") for path in paths)


def forecast(study, to_come, outputs, scratch):
    try:
        from sumlab.workflow.requests import Forecast

        return Forecast(STUDIES.values(), to_come, scratch).lines(study, outputs)
    # Under conda, only the jobs' environments need to have the libraries that read a corpus.
    except (InputError, ImportError, OSError) as error:
        return [f"the requests of {', '.join(study.asking_servers)} cannot be counted: {error}"]


def print_usage():
    """Of this run's jobs that ended well. One that failed has told its own."""
    by_model = {}
    for output in sorted({outputs[0] for outputs in ANNOUNCED.values() if outputs}):
        made = read_fingerprint(output)
        if made and fingerprint_path(output).stat().st_mtime > STARTED:
            for title, usage in made["notes"].get("usage", {}).items():
                by_model.setdefault(title, []).append(usage)
    for title, several in by_model.items():
        print(f"{title}: {Usage.total(several)}", file=sys.stderr)
