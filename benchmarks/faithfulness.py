"""How well `support` and `entailment` find the summaries that people found unfaithful.

`python -m benchmarks.faithfulness dev` scores the data that the weights were chosen on, and `test`
the rest. `fit` prints the weights that the dev data give. `--entailment` adds the model, which
takes about 12 minutes for the dev data and 25 for the rest, on one core with bfloat16.

RAGTruth and QAGS have no dev split, so each is halved by a hash of the article.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas
from scipy.optimize import minimize
from scipy.special import expit
from tabulate import tabulate

import sumlab
from sumlab.core.documents import Array
from sumlab.core.random_streams import stream_seed
from sumlab.corpora import Download
from sumlab.corpora.preparing.fetch import LocalCopy, check_unchanged
from sumlab.judgments.sources import judgments_named
from sumlab.metrics.entailment import Entailment
from sumlab.metrics.faithfulness.by_sentence import BySentence
from sumlab.metrics.faithfulness.claims import Claim
from sumlab.metrics.faithfulness.verdicts import (
    LEFT_OF_AN_ERROR,
    Judged,
    Terms,
    joined_score,
    terms_of,
)
from sumlab.metrics.support import Support
from sumlab.reading.in_memory import as_document
from sumlab.statistics import resampling
from sumlab.statistics.detection import auc, best_threshold
from sumlab.text.chat_output import cleaned
from sumlab.text.sentence_marks import in_lines

# A copy of RAGTruth's summaries (Niu et al. 2024). It names no licence, so it is not built in.
RAGTRUTH = Download(
    name="FaithJudge",
    url="https://github.com/vectara/FaithJudge",
    commit="ca35eb45d0d32cffd5ddc2d6513c4e8342cb9f5d",
    landmark="eval_data/ragtruth_summary.jsonl",
    paths=["/eval_data/ragtruth_summary.jsonl"],
    checked="eval_data/ragtruth_summary.jsonl",
    sha256="18b34dfba2df8218dc2fe3f04296d9be136203f3f18a5bed23272f4d3ccd44ac",
)
# How much each set weighs in the fit.
SETS = {"summedits": 1.5, "ragtruth": 1.5, "wice": 1, "qags-cnn": 1, "qags-xsum": 0.5}
POWERS = (
    1,
    0.5,
    0.25,
)  # a smaller one would let one sentence without evidence bring a summary to 0
PENALTY = 0.01
RESAMPLES = 1000


def downloaded(download: Download) -> Path:
    copy = LocalCopy(download)
    copy.fetch()
    check_unchanged(download, copy.path, is_own_copy=False)
    return copy.path / download.landmark


def half_of(article: str) -> str:
    return "test" if stream_seed("half", article) % 2 else "validation"


def rows_of(name: str) -> Iterator[dict[str, Any]]:
    if name != "ragtruth":
        for each in judgments_named(name)[0]:
            record, (rating,) = each.record, each.numbers.values()
            row = {"text": record["text"], "summary": each.summary, "rating": rating}
            row |= {"domain": record.get("domain"), "group": record.get("group", each.id)}
            yield row | {"split": record.get("split") or half_of(record["text"])}
        return
    for line in downloaded(RAGTRUTH).read_bytes().splitlines():
        article = json.loads(line)
        shared = {"text": article["source"], "group": article["source_id"], "domain": None}
        for each in article["responses"]:
            own = {"summary": each["response"], "rating": float(not each["labels"])}
            yield shared | own | {"split": half_of(article["source"])}


def judged_rows(name: str, splits: Sequence[str], metric: BySentence) -> pandas.DataFrame:
    """With the verdicts on each summary's sentences, and the summary's score."""
    rows = pandas.DataFrame(row for row in rows_of(name) if row["split"] in splits)
    summaries = [
        (in_lines(cleaned(summary).text, "en").split("\n"), as_document("d", text, "en"))
        for summary, text in zip(rows.summary, rows.text, strict=True)
    ]
    rows["judged"] = [list(own.values()) for own in metric.judged(summaries, "en")]
    rows["score"] = [joined_score([each.score for each in own]) for own in rows.judged]
    return rows.assign(data=name)


def fitted(rows: pandas.DataFrame, names: Sequence[str], power: float) -> tuple[float, Terms]:
    """The loss and the weights. People rated whole summaries, so the sentences' scores are joined
    before they meet a rating. In each set, the faithful summaries weigh as much as the others.

    Some sets' summaries copy and others paraphrase, so each set has a constant of its own while the
    weights are fitted. The constant that is kept is their mean.
    """
    judged: list[Judged] = [each for own in rows.judged for each in own]
    owner = np.repeat(np.arange(len(rows)), rows.judged.map(len))
    terms = np.array([terms_of(Claim(each.signs.claim), each.signs) for each in judged])
    is_copied = np.array([each.signs.is_copied for each in judged])
    has_error = np.array(
        [bool(each.signs.wrong_numbers or each.signs.is_denied) for each in judged]
    )
    by_set, rating = rows.groupby("data").rating, rows.rating.to_numpy()
    weight, share = (rows.data.map(SETS) / by_set.transform("size")), by_set.transform("mean")
    of_good, of_bad = (weight * rating / share).values, (weight * (1 - rating) / (1 - share)).values
    is_free, spread = np.isin(Terms._fields, ["constant", *names]), terms.std(axis=0)

    of_set, count = pandas.factorize(rows.data)[0][owner], len(Terms._fields)

    def loss(parameters: Array) -> float:
        weights, constants = parameters[:count] * is_free, parameters[count:]
        log_odds = terms @ weights + (constants - constants.mean())[of_set]
        scores = expit(log_odds) * np.where(has_error, LEFT_OF_AN_ERROR, 1)
        sums = np.bincount(owner, np.where(is_copied, 1, scores) ** power, len(rows))
        means = sums / np.maximum(np.bincount(owner, minlength=len(rows)), 1)
        joined = (means ** (1 / power)).clip(0.001, 0.999)
        misfit = -(of_good @ np.log(joined) + of_bad @ np.log(1 - joined)) / 2
        return misfit + PENALTY * ((weights * spread) ** 2).sum()

    best = minimize(loss, np.zeros(count + len(SETS)))
    return best.fun, Terms(*(best.x[:count] * is_free).round(2).tolist())


def cut_off(rows: pandas.DataFrame, weights: Terms) -> float:
    """The score from which verdicts agree best with people: by the mean, over the sets, of the
    balanced accuracy of "every sentence is supported"."""

    def least_score(judged: Sequence[Judged]) -> float:
        if not judged or any(each.signs.wrong_numbers or each.signs.is_denied for each in judged):
            return 0
        signs = [each.signs for each in judged if not each.signs.is_copied]
        log_odds = (np.dot(terms_of(Claim(each.claim), each), weights) for each in signs)
        return min(map(expit, log_odds), default=1)

    rows = rows[rows.data.isin(["summedits", "ragtruth", "wice"])]  # QAGS has shares, not labels
    least, is_good = rows.judged.map(least_score), rows.rating == 1

    def accuracy(score: float) -> float:
        return ((least >= score) == is_good).groupby([rows.data, is_good]).mean().mean()

    return float(max(np.arange(5, 100, 5) / 100, key=accuracy))


def mean_balanced_accuracy(rows: pandas.DataFrame, split: str) -> str:
    """SummEdits' own protocol: each domain has a threshold, from its validation split. The interval
    draws each domain's documents."""
    by_domain = []
    for seed, (_, own) in enumerate(rows.groupby("domain")):
        dev, scored = own[own.split == "validation"], own[own.split == split]
        threshold = best_threshold(dev.score.to_numpy(), dev.rating.to_numpy() == 1)
        assert threshold
        groups = pandas.factorize(scored.group)[0]
        draws = resampling.draws(groups.max() + 1, RESAMPLES, seed)[:, groups]
        answers, weights = (
            threshold.answers(scored.score.to_numpy()),
            [np.ones(len(scored)), *draws],
        )
        by_domain.append(auc(answers, scored.rating.to_numpy() == 1, np.array(weights)))
    value, *drawn = np.nanmean(by_domain, axis=0)
    return as_text(value, *np.percentile(drawn, [2.5, 97.5]))


def agreement(rows: pandas.DataFrame, coefficient: str) -> str:
    table = rows[["score", "rating", "group"]].assign(id=range(len(rows)), system="all")
    found = sumlab.correlate(table, ["score"]).query("level == 'global'")
    (row,) = found[found.coefficient == coefficient].itertuples()
    return as_text(row.value, row.ci_low, row.ci_high)


def as_text(value: float, low: float, high: float) -> str:
    return f"{value:.3f} [{low:.3f}, {high:.3f}]"


def figures(metric: BySentence, split: str) -> Iterator[tuple[str, str]]:
    edits = judged_rows("summedits", ["validation", split], metric)
    yield "SummEdits, mean balanced accuracy", mean_balanced_accuracy(edits, split)
    yield "RAGTruth, AUC", agreement(judged_rows("ragtruth", [split], metric), "auc")
    for name in ("qags-cnn", "qags-xsum"):
        rows = judged_rows(name, ["validation", split], metric)
        yield f"{name}, Spearman", agreement(rows[rows.split == split], "spearman")
        if split == "test":
            yield f"{name}, both halves", agreement(rows, "spearman")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "dev", "test"])
    parser.add_argument("--entailment", action="store_true")
    arguments = parser.parse_args()
    for metric in islice([Support(), Entailment()], 1 + arguments.entailment):
        if arguments.task == "fit":
            rows = pandas.concat(judged_rows(name, ["validation"], metric) for name in SETS)
            rows = rows.reset_index(drop=True)
            names = ["missing", "new_names", "phrases", *["margin"] * bool(metric.inference)]
            for power in POWERS:
                loss, weights = fitted(rows, names, power)
                print(f"{metric.measure}, power {power}: loss {loss:.3f}, {weights}")
                print(f"  supported from {cut_off(rows, weights)}")
        else:
            split = "test" if arguments.task == "test" else "validation"
            print(
                tabulate(figures(metric, split), ["data", metric.measure]), end="\n\n", flush=True
            )


if __name__ == "__main__":
    main()
