import gc
import os
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# Looking for cycles among what has been imported would be a tenth of a launch.
gc.freeze()
gc.set_threshold(50_000)

# The library lies beside the adapters, in a checkout and in the wheel alike.
ROOT = Path(str(workflow.current_basedir))
LIBRARY = str(ROOT / "workflow_scripts")
sys.path.insert(0, LIBRARY)
# Jobs must import this tree's library too, even where another sumlab is installed.
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [LIBRARY, os.getenv("PYTHONPATH")])))


include: "rules/internals.smk"
include: "rules/common.smk"
include: "rules/requests.smk"
include: "rules/ending.smk"


rule all:
    default_target: True
    input:
        in_every_study(targets.everything),
        of_the_whole_study(
            "report/index.html", "scores.parquet", "comparisons.parquet", "study.json"
        ),


include: "rules/corpus.smk"
include: "rules/methods.smk"
include: "rules/toplines.smk"
include: "rules/scores.smk"
include: "rules/ratings.smk"
include: "rules/report.smk"
include: "rules/bundle.smk"


if FIRST.key:

    include: "rules/combined.smk"


track_fingerprints()
show_errors_when_quiet()
hide_rule_exceptions()
before_jobs(announce_requests)
when_nothing_is_to_do(print_results_of_an_idle_run)


onstart:
    drop_default_rate_limit()
    told.start(is_shared=jobs_share_the_console())


onsuccess:
    print_usage()
    print_results()


onerror:
    print_usage()
