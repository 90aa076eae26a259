"""Snakemake behind one progress bar, for `make run`. It takes Snakemake's arguments."""

import re
import sys
from collections import deque
from subprocess import PIPE, STDOUT, Popen

from tqdm import tqdm

_STEPS = re.compile(r"(\d+) of (\d+) steps")
_RULE = re.compile(r"(?:local)?(?:rule|checkpoint) (\w+):")
LINES_SHOWN_ON_FAILURE = 40


def main(arguments: list[str]) -> int:
    command = [sys.executable, "-m", "snakemake", "--nocolor", *arguments]
    last_lines = deque[str](maxlen=LINES_SHOWN_ON_FAILURE)
    layout = "{desc:<20} {percentage:3.0f}% |{bar}| {elapsed}, about {remaining} left"
    with (
        Popen(command, stdout=PIPE, stderr=STDOUT, text=True) as run,
        # The mean rate so far: jobs differ too much for the latest ones to say what is left.
        tqdm(desc="planning", total=1, bar_format=layout, smoothing=0, disable=None) as bar,
    ):
        for line in run.stdout or ():
            last_lines.append(line)
            if steps := _STEPS.match(line):
                bar.total = int(steps[2])
                bar.update(int(steps[1]) - bar.n)
            elif rule := _RULE.match(line):
                bar.set_description_str(rule[1].replace("_", " "))
    if run.returncode:
        sys.stderr.writelines(last_lines)
    return run.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
