"""How well `facts` agrees with people on REALSumm, whose content units are its key facts.

`python -m benchmarks.facts dev` scores the half of the articles that its settings were chosen on,
`test` the other half, and `both` all of them. `--entailment` adds the model, which takes about
seven minutes for a half, on one core with bfloat16.
"""

import csv
from argparse import ArgumentParser
from typing import Any

import pandas
from tabulate import tabulate

import sumlab
from benchmarks.faithfulness import as_text, downloaded, half_of
from sumlab.corpora import Download
from sumlab.judgments.sources import judgments_named
from sumlab.text.language import words

_UNITS = "human_annotations/SCUs_and_annotations/SCUs_list.csv"
CONTENT_UNITS = Download(
    name="REALSumm",
    url="https://github.com/neulab/REALSumm",
    commit="a5900e3e36c66ab064823831f7496c2d449a5545",
    landmark=_UNITS,
    paths=[f"/{_UNITS}"],
    checked=_UNITS,
    sha256="14687dd57562cbd4e72dc26ff29f90dee71023fa6616bf53dc80d373fa10e4c0",
)
HALVES = {"dev": ["validation"], "test": ["test"], "both": ["validation", "test"]}


def rated_summaries(halves: list[str]) -> pandas.DataFrame:
    """The two downloads number the articles differently. A list of units was written from one
    reference, so it belongs to the article whose reference shares most words with it."""
    units: dict[str, list[str]] = {}
    with downloaded(CONTENT_UNITS).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["questionText"] != "BLANK":
                units.setdefault(row["eventId"], []).append(row["questionText"])
    in_units = {name: set(words(" ".join(own))) for name, own in units.items()}

    def units_of(reference: str) -> str:
        own = set(words(reference))
        return max(units, key=lambda name: len(own & in_units[name]) / len(own | in_units[name]))

    rows = pandas.DataFrame(each.record for each in judgments_named("realsumm")[0])
    names = rows.references.str[0].map(units_of)
    assert names.nunique() == rows.id.nunique() == len(units), "each article has its own units"
    rows["facts"] = names.map(units)
    columns = ["id", "system", "summary", "references", "facts", "litepyramid recall"]
    return rows[rows.text.map(half_of).isin(halves)][columns]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=HALVES)
    parser.add_argument("--entailment", action="store_true")
    arguments = parser.parse_args()
    rows = rated_summaries(HALVES[arguments.half])
    ways: dict[str, tuple[pandas.DataFrame, Any]] = {
        "content units, by words": (rows, "facts"),
        "the reference's sentences, by words": (rows.drop(columns="facts"), "facts"),
        "content units, with the model": (rows, {"metric": "facts", "model": True}),
    }
    table: list[list[str]] = []
    for name, (rated, metric) in list(ways.items())[: 2 + arguments.entailment]:
        found = sumlab.correlate(rated, ["rouge1_recall", metric])
        rouge, facts, _ = found.query(
            "level == 'summary' and coefficient == 'spearman'"
        ).itertuples()
        table += (
            [] if table else [["ROUGE-1 recall", as_text(rouge.value, rouge.ci_low, rouge.ci_high)]]
        )
        table.append([name, as_text(facts.value, facts.ci_low, facts.ci_high), f"{facts.p:.3f}"])
    headings = [f"{rows.id.nunique()} articles", "summary-level Spearman", "p against ROUGE-1"]
    print(tabulate(table, headings, disable_numparse=True))


if __name__ == "__main__":
    main()
