# What the targets share.

import time

STARTED = time.time()


def of_the_whole_study(*names):
    """In a study of several corpora, these files hold them all."""
    return [f"{SUITE.folder}/{name}" for name in names]


def of_every_corpus(*names):
    return [f"{each.paths.folder}/{name}" for each in SUITE.studies for name in names]


def toplines_of_every_corpus(wildcards):
    return [file for each in SUITE.studies for file in targets.topline_tables(plan_of(each))]


def print_headlines():
    """Only where this run made the report; after another target, it may be out of date."""
    headlines = Path(SUITE.folder, "report", "headlines.txt")
    if headlines.is_file() and headlines.stat().st_mtime > STARTED:
        print(headlines.read_text("utf-8"))
