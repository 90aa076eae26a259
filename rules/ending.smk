# What a run prints last. Jobs have written the text, so the launch loads no library for it.

import atexit

WITH_FINDINGS = {"all", "report", "bundle"}


def print_results():
    """Only what the targets have brought up to date. Any other file may be an earlier config's."""
    asked, texts = target_rules(), []
    for each in STUDIES.values():
        dev, test = (text_in(each.paths.file(f"{part}/table.txt")) for part in ("dev", "test"))
        if asked & {"scores", *WITH_FINDINGS}:
            texts.append(test or dev)
        elif "dev" in asked:
            texts.append(dev)
    if asked & WITH_FINDINGS:
        texts.append("\n" + text_in(f"{ALL}/report/headlines.txt"))
    # After Snakemake's own last lines, and after the progress bar.
    atexit.register(print, "".join(texts), end="")


def text_in(path):
    return Path(path).read_text("utf-8") if Path(path).is_file() else ""
