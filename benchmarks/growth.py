"""The second half of `make bench`: whole commands, start-up included, on small and large input.

`python -m benchmarks.growth TREE` sets the cost of an edit against that of the release in TREE.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from tabulate import tabulate

from benchmarks.edit_loop import STUDY, cost_of_an_edit
from benchmarks.news import write_news
from benchmarks.papers import long_papers
from benchmarks.processes import Cost, cost_of, cost_of_study
from sumlab.core.documents import Example
from sumlab.text.sentence_marks import has_markers
from sumlab.text.sentences import split_sentences

CLASSIC = (
    "lead",
    "lexrank",
    "textrank",
    "lsa",
    "sumbasic",
    "mmr",
    "pacsum",
    "hiporank",
    "submodular",
)
EMPTY_JOBS = """
rule all:
    input: expand("{n}.txt", n=range(10))

rule empty:
    output: touch("{n}.txt")
    script: "empty.py"
"""
Row = tuple[str, Cost, Cost]


def small_study(folder: Path, papers: Sequence[Example]) -> Row:
    (folder / "Snakefile").write_text(EMPTY_JOBS)
    (folder / "empty.py").write_text("")
    write_news(folder / "news.jsonl", papers, 24)
    config = {"corpus": {"path": "news.jsonl"}, "summarizers": ["lead"]}
    cost_of_study(folder, config | {"study": "warm-up"}, "scores")
    return (
        "ten empty Snakemake jobs; 24 documents and lead, to `scores`",
        cost_of(folder, "snakemake", "--cores", "all"),
        cost_of_study(folder, config, "scores"),
    )


def edit_loop(folder: Path, papers: Sequence[Example], release: Path | None) -> Row:
    work = "editing a trained method, to its table on 60 abstracts"
    ours = cost_of_an_edit(folder / "ours", papers)
    if release:
        return (
            f"{work}: {release.name}; this tree",
            cost_of_an_edit(folder / "other", papers, release),
            ours,
        )
    return (
        f"running `dev` with nothing to do; {work}",
        cost_of_study(folder / "ours", STUDY, "dev"),
        ours,
    )


def long_inputs(folder: Path, papers: Sequence[Example]) -> Iterator[Row]:
    sumlab = partial(cost_of, folder, "sumlab")
    texts = (text for paper in papers[:60] for text in paper.document.sentences)
    sentences = [text for text in texts if _is_one_sentence(text)]
    citances = [query.text for paper in papers for query in paper.document.queries]
    (folder / "citances.txt").write_text("\n".join(islice(cycle(citances), 2000)))
    words = " ".join(sentences).split()
    for count in (500, 5000):
        (folder / f"{count}.txt").write_text("\n\n".join(islice(cycle(sentences), count)))
    for count in (8000, 80_000):
        (folder / f"{count}.txt").write_text(" ".join(islice(cycle(words), count)))
    files = ("500.txt", "5000.txt")
    for method in CLASSIC:
        short, long = (sumlab("summarize", file, "--method", method) for file in files)
        yield f"{method}, 500 and 5,000 sentences", short, long
    short, long = (sumlab("summarize", file, "--model", "pretrained") for file in files)
    yield "the pretrained summarizer, with `structure`, 500 and 5,000 sentences", short, long
    short, long = (sumlab("link", file, "citances.txt", "--html", "page.html") for file in files)
    yield "link --html, 2,000 citances, 500 and 5,000 sentences", short, long
    short, long = (sumlab("rouge", file, file) for file in ("8000.txt", "80000.txt"))
    yield "rouge, one line of 8,000 and 80,000 words", short, long
    (folder / "refused.txt").write_text("It rains. " * 99_000)
    refusal = sumlab("summarize", "refused.txt", exit_code=2)
    yield "summarizing 500 sentences; refusing 99,000", sumlab("summarize", files[0]), refusal


def _is_one_sentence(text: str) -> bool:
    is_plain = text.endswith(".") and not has_markers(text)
    return is_plain and 30 < len(text) < 300 and len(split_sentences(text)) == 1


def main(folder: Path, release: Path | None) -> None:
    _, papers = long_papers()
    studies = [small_study(folder, papers), edit_loop(folder, papers, release)]
    rows = [
        [work, *first, *second, second.cpu_seconds / first.cpu_seconds]
        for work, first, second in [*studies, *long_inputs(folder, papers)]
    ]
    headers = ["work", *["CPU s", "peak MB"] * 2, "ratio"]
    print(tabulate(rows, headers, floatfmt=["", *[".2f", ".0f"] * 2, ".2f"]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else None)
