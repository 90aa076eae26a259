"""How often the verdicts on claims agree with people's, and how good their evidence is.

`python -m benchmarks.citations test` scores the test sets, and `dev` the data that the verdict was
chosen on. `fit` prints the weights that those data give. `--entailment` adds the model, which takes
about ten minutes on one core. The corpora are downloaded to resources/.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from tabulate import tabulate

import sumlab
from sumlab.core.documents import Array
from sumlab.corpora._judged_claims import JudgedClaim, JudgedClaims
from sumlab.corpora.citation_integrity import CitationIntegrity
from sumlab.corpora.clscisumm import SETS
from sumlab.corpora.preparing.fetch import LocalCopy, check_unchanged
from sumlab.corpora.scisummnet import REPOSITORY
from sumlab.corpora.wice import Wice
from sumlab.metrics.faithfulness.claims import Claim, claim_of_citance
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.faithfulness.signs import Signs, signs_of
from sumlab.metrics.faithfulness.verdicts import Terms, is_denied, read_by, terms_of, verdict_on
from sumlab.text.language import language

VERDICTS = ("supported", "doubtful", "no-evidence")
RESAMPLES = 2000
CITANCES_OF_A_PAPER = 5
PENALTY = 0.05


class Item(NamedTuple):
    gold: JudgedClaim
    claim: Claim
    signs: Signs


def item_of(gold: JudgedClaim, is_citation: bool) -> Item:
    english = language("en")
    claim = claim_of_citance(gold.claim, gold.marker, english) if is_citation else Claim(gold.claim)
    return Item(gold, claim, signs_of(claim, tuple(gold.sentences), english))


def items_of(corpus: JudgedClaims, *splits: str) -> list[Item]:
    download = corpus.declare().download
    assert download
    copy = LocalCopy(download)
    copy.fetch()
    check_unchanged(copy.download, copy.path, is_own_copy=False)
    claims = (each for split in splits for each in corpus.claims(copy.path, split))
    return [item_of(each, is_citation=bool(each.marker)) for each in claims]


def swapped_papers(split: str) -> Iterator[Item]:
    """CL-SciSumm's citances against whole papers: the cited one, and another of the same field."""
    copy = LocalCopy(REPOSITORY)
    copy.fetch()
    papers = [e.document for e in sumlab.read_corpus(copy.path / SETS[split], format="topics")]
    for number, paper in enumerate(papers):
        other = papers[(number + len(papers) // 2) % len(papers)]
        for source, verdict in ((paper, "supported"), (other, "no-evidence")):
            for query in paper.queries[:CITANCES_OF_A_PAPER]:
                claim = JudgedClaim(
                    query.id, query.text, query.marker, source.sentences, [], verdict, paper.id
                )
                yield item_of(claim, is_citation=True)


def with_model(items: Sequence[Item], model: Inference) -> list[Item]:
    found = read_by(model, [item.signs for item in items])
    return [item._replace(signs=signs) for item, signs in zip(items, found, strict=True)]


def fitted(sets: Sequence[Sequence[Item]], names: Sequence[str], start: Terms) -> Terms:
    """Logistic regression for these weights, on top of `start`. In each set, the supported claims
    weigh as much as the others together. A claim that a rule decides is left out."""
    rows, labels, weights = [], [], []
    for items in sets:
        share = np.mean([item.gold.verdict == "supported" for item in items])
        for gold, claim, signs in items:
            if not (signs.wrong_numbers or is_denied(claim, signs)):
                rows.append(terms_of(claim, signs))
                labels.append(1 if gold.verdict == "supported" else -1)
                weights.append(0.5 / (share if labels[-1] > 0 else 1 - share))
    signed = np.array(rows) * np.array(labels)[:, None]
    is_free = np.isin(Terms._fields, ["constant", *names])

    def loss(change: Array) -> float:
        losses = np.logaddexp(0, -signed @ (start + change * is_free))
        return weights @ losses + PENALTY * change[1:] @ change[1:]

    change = minimize(loss, np.zeros(len(start))).x
    return Terms(*(start + change * is_free).round(2).tolist())


def print_weights(model: Inference | None) -> None:
    """For citations. benchmarks/faithfulness.py fits those for a summary's sentences."""
    validation = items_of(CitationIntegrity(), "validation")
    sets = [items_of(CitationIntegrity(), "train") + validation, [*swapped_papers("train")]]
    print(without := fitted(sets, ["cover", "missing_of_a_share"], Terms()))
    if model:
        print(fitted([with_model(validation, model)], ["entailment"], without))


def counts_of(item: Item) -> Array:
    """A confusion matrix, flattened; then the evidence's F1 against the nearest gold set, and 1."""
    confusion = np.zeros((3, 3))
    verdict = verdict_on(item.claim, item.signs).verdict
    confusion[VERDICTS.index(item.gold.verdict), VERDICTS.index(verdict)] = 1
    ours = set(item.signs.evidence)
    fits = [2 * len(ours & set(span)) / (len(ours) + len(span)) for span in item.gold.evidence]
    has_evidence = bool(fits) and item.gold.verdict != "no-evidence"
    return np.append(confusion, [max(fits), 1] if has_evidence else [0, 0])


def figures_of(sums: Array) -> dict[str, float]:
    confusion = sums[:9].reshape(3, 3)
    missed = confusion[1:, 0].sum() / confusion[1:].sum()
    false_alarms = confusion[0, 1:].sum() / confusion[0].sum()
    f1 = 2 * confusion.diagonal() / (confusion.sum(0) + confusion.sum(1))
    return {
        "missed": missed,
        "false alarms": false_alarms,
        "balanced accuracy": 1 - (missed + false_alarms) / 2,
        "macro-F1": f1.mean() if confusion[1].any() else np.nan,
        "evidence F1": sums[9] / sums[10] if sums[10] else np.nan,
    }


def row_of(items: Sequence[Item]) -> dict[str, str]:
    """With 95% bootstrap intervals. The claims on one paper are drawn together."""
    groups: dict[str, Array] = {}
    for item in items:
        group = item.gold.group or item.gold.id
        groups[group] = groups.get(group, 0) + counts_of(item)
    sums = np.array(list(groups.values()))
    draws = np.random.default_rng(1).integers(len(sums), size=(RESAMPLES, len(sums)))
    resampled = [list(figures_of(sums[draw].sum(0)).values()) for draw in draws]
    intervals = np.percentile(resampled, [2.5, 97.5], axis=0).T
    return {"claims": str(len(items))} | {
        name: "" if np.isnan(value) else f"{100 * value:.1f} [{100 * low:.1f}, {100 * high:.1f}]"
        for (name, value), (low, high) in zip(
            figures_of(sums.sum(0)).items(), intervals, strict=True
        )
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "dev", "test"])
    parser.add_argument("--entailment", action="store_true")
    arguments = parser.parse_args()
    model = Inference() if arguments.entailment else None
    if arguments.task == "fit":
        return print_weights(model)
    split = "test" if arguments.task == "test" else "validation"
    rows = []
    for name, corpus in (("WiCE", Wice()), ("Citation-Integrity", CitationIntegrity())):
        items = items_of(corpus, split)
        rows.append({"data": name} | row_of(items))
        if model:
            rows.append({"data": f"{name}, with the model"} | row_of(with_model(items, model)))
    swapped = list(swapped_papers("test" if split == "test" else "train"))
    print(tabulate([*rows, {"data": "swapped papers"} | row_of(swapped)], "keys"))


if __name__ == "__main__":
    main()
