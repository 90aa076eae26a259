"""How well `support` and `entailment` agree with people, on each half of each set and on the whole.

`python -m benchmarks.faithfulness` takes about 20 minutes on one core. The metrics were chosen on
the first half.
"""

from tabulate import tabulate

from sumlab.core.random_streams import stream_seed
from sumlab.judgments.correlating import correlate_judgments
from sumlab.judgments.sources import judgments_named
from sumlab.report.correlations import correlation_sheet, usual_level
from sumlab.scoring import Scoring

SETS = {"qags-xsum": "fact", "qags-cnn": "fact", "summeval": "consistency"}
PARTS = {"first half": (0,), "second half": (1,), "whole": (0, 1)}
METRICS = ["support", "entailment", "words"]


def main() -> None:
    for name, criterion in SETS.items():
        judgments, table = judgments_named(name)[0], []
        for part, halves in PARTS.items():
            own = [
                each for each in judgments if stream_seed("half", each.record["text"]) % 2 in halves
            ]
            rows = correlate_judgments(own, METRICS, [criterion], Scoring(language="en"), 1000).rows
            sheet = correlation_sheet(rows, usual_level(rows), "spearman")
            table.append([part, *(cell for _, cell in sheet.rows)])
        print(tabulate(table, [name, *METRICS]), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
