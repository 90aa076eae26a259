"""Running the real workflow in a scratch folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import yaml

import samples

ROOT = Path(__file__).parents[1]
TREE = ["Snakefile", "config.yaml", "envs", "profiles", "rules", "studies", "workflow_scripts"]
QUICK = {"seeds": [1, 2], "folds": 2, "position": {"population": 40, "generations": 2}}
# The smallest study that has every kind of job but equations.
TINY = {
    "study": "tiny",
    "corpus": {"path": "corpus.jsonl"},
    "words": 20,
    "summarizers": ["lead", "lexrank"],
    "topline": None,
    "scoring": {"rouge_score": False, "resamples": 100},
}


class Project:
    def __init__(self, folder, config, snakefile=ROOT / "Snakefile", name=None):
        self.folder, self.config, self.name = folder, dict(config), name
        self.command = [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile)]
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        }
        self.environment.pop("SUMLAB_MIRROR", None)
        self.environment.pop("SUMLAB_CACHE", None)
        folder.mkdir(parents=True, exist_ok=True)

    @classmethod
    def tiny(cls, folder, documents=12, snakefile=ROOT / "Snakefile", **config):
        project = cls(folder, TINY | config, snakefile)
        samples.write_jsonl(folder / "corpus.jsonl", samples.records(documents))
        return project

    @property
    def results(self):
        return self.folder / "results" / (self.name or self.config["study"])

    def arguments(self, *more, overlays=()):
        (self.folder / "study.yaml").write_text(yaml.safe_dump(self.config))
        cores = [] if "--cores" in more or "--profile" in more else ["--cores", "2"]
        return [*self.command, *more, *cores, "--configfile", *map(str, overlays), "study.yaml"]

    def run(self, *more, overlays=(), check=True):
        done = subprocess.run(
            self.arguments(*more, overlays=overlays),
            cwd=self.folder, env=self.environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        assert not check or done.returncode == 0, done.stdout[-6000:]
        return done

    def jobs_of_a_run(self, *more):
        """Every job writes a benchmark file that is named after it."""

        def stamps():
            return {
                (
                    str(p.relative_to(self.results))[:-4].replace("benchmarks/", ""),
                    p.stat().st_mtime_ns,
                )
                for p in self.results.glob("**/benchmarks/**/*.tsv")
            }

        before = stamps()
        self.printed = self.run(*more).stdout
        return {name for name, _ in stamps() - before}

    def table(self, name="scores.parquet"):
        return pq.read_table(self.results / name).to_pylist()

    def score(self, **wanted):
        wanted = {"seed": None, "profile": "corrected", "split": "test"} | wanted
        (row,) = (row for row in self.table() if all(row[key] == wanted[key] for key in wanted))
        return row

    def tables(self):
        """Every table but the shards, which depend on their size."""
        paths = (path.relative_to(self.results) for path in self.results.rglob("*.parquet"))
        return {
            str(path): sorted(map(repr, self.table(path)))
            for path in paths
            if path.parts[0] != "shards"
        }


def copy_tree(target, more=()):
    target.mkdir(parents=True, exist_ok=True)
    for name in [*TREE, *more]:
        if (ROOT / name).is_dir():
            # The compiled code goes along, but not the files that other tests are writing.
            unfinished = shutil.ignore_patterns("*.tmp.*", "*.pyc.*")
            shutil.copytree(ROOT / name, target / name, ignore=unfinished)
        else:
            shutil.copy2(ROOT / name, target / name)
    return target


def files_in(page):
    """The files that a page of the manual tells its reader to save, by name."""
    path = ROOT / "docs" / page
    text = path.read_text() if path.is_file() else ""
    return dict(re.findall(r" as `([\w.]+)`:\s+```\w+\n(.*?)```", text, re.S))
