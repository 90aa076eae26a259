# What a run prints last. Jobs have written the text, so the launch loads no library for it.

import atexit

from sumlab.workflow import told

WITH_FINDINGS = {"all", "report", "bundle"}


def print_results_of_an_idle_run():
    told.start(is_shared=False)  # what the last run's jobs showed is not on this console
    print_results()


def print_results():
    """Only what the targets have brought up to date. Any other file may be an earlier config's."""
    asked, texts = target_rules(), []
    for each in STUDIES.values():
        if asked & {"scores", *WITH_FINDINGS}:
            texts.append(tables_of(each, "test") or tables_of(each, "dev"))
        elif "dev" in asked:
            texts.append(tables_of(each, "dev"))
    if asked & WITH_FINDINGS:
        headlines = text_in(f"{ALL}/report/headlines.txt")
        texts += ["\n", told.without_told(headlines, told_at_the_launch())]
    # After Snakemake's own last lines, and after the progress bar.
    atexit.register(print, "".join(texts), end="")


def told_at_the_launch():
    return [f"{s.corpus_name}: {text}" for s in STUDIES.values() for text in config_warnings(s)]


def tables_of(study, part):
    ranked = text_in(study.paths.file(f"{part}/table.txt"))
    has_slices = ranked and study.config.scoring.by
    return ranked + (text_in(study.paths.file(f"{part}/slices.txt")) if has_slices else "")


def text_in(path):
    return Path(path).read_text("utf-8") if Path(path).is_file() else ""
