"""`sumlab run`: Snakemake on the packaged workflow, in the current folder."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from sumlab import SNAKEFILE

WORKFLOW = Path(SNAKEFILE).parent

# With any other option, the user may be after what Snakemake itself prints.
_PLAIN_OPTIONS = (
    "--config",
    "--cores",
    "-c",
    "--sdm",
    "--use-conda",
    "--keep-going",
    "-k",
    "--force",
)

HELP = """\
usage: sumlab run [TARGET ...] [--configfile FILE] [--config KEY=VALUE ...] [SNAKEMAKE'S OPTIONS]

Run a study in the current folder, and write it to results/<study>/.
A second run does only what a change has made stale.

targets:
  all                     the whole study; the default
  dev                     the scores on dev documents alone
  predictions             the systems' outputs, without scores
  scores                  the scores and the tests
  report                  the report's page, tables and plots
  bundle                  a supplement that reviewers can verify

options:
  --configfile FILE       your config; a packaged one is named as in studies/full.yaml
  --config KEY=VALUE ...  set single keys, such as words=100
  --cores N, -c N         use at most N cores; by default, all
  --dry-run, -n           list the jobs, and run none
  --keep-going, -k        after a failure, go on with the jobs that do not depend on it
  --profile FOLDER        run on a cluster, as with profiles/slurm
  --help, -h              show this text

Any other option goes to Snakemake, whose own list is in `python -m snakemake --help`."""


def shows_a_bar(arguments: list[str], is_a_terminal: bool) -> bool:
    options = [argument for argument in arguments if argument.startswith("-")]
    is_plain = all(option.startswith(_PLAIN_OPTIONS) for option in options)
    return is_a_terminal and is_plain


def main(arguments: list[str]) -> None:
    if {"-h", "--help"} & set(arguments):
        print(HELP)
        sys.exit(0)
    wants_slurm = any(argument.rstrip("/").endswith("profiles/slurm") for argument in arguments)
    if wants_slurm and not find_spec("snakemake_executor_plugin_slurm"):
        sys.exit("sumlab run: Slurm needs its plugin: run `pip install '.[slurm]'` in the checkout")

    def packaged(argument: str) -> str:
        """A packaged study or profile can be named as in a checkout."""
        option, equals, path = argument.rpartition("=")
        ours = path.startswith(("studies/", "profiles/")) and not Path(path).exists()
        return (
            f"{option}{equals}{WORKFLOW / path}"
            if ours and (WORKFLOW / path).exists()
            else argument
        )

    # A cluster's profile has its own limit; the login node's cores would be the wrong one.
    has_cores = any(argument.startswith(("--cores", "-c", "--profile")) for argument in arguments)
    command = [sys.executable, "-m", "snakemake", *map(packaged, arguments)]
    # Our options come last, as they could swallow a target.
    at = command.index("--") if "--" in command else len(command)
    command[at:at] = [
        "--snakefile",
        SNAKEFILE,
        *([] if has_cores else ["--cores", "all"]),
        *(["--logger", "sumlab"] if shows_a_bar(arguments, sys.stderr.isatty()) else []),
    ]
    # Jobs call `python`, which must be this one even if its environment is not activated.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    os.execve(sys.executable, command, os.environ | {"PATH": path})
