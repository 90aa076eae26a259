"""The official CL-SciSumm scorer, with its quirks. docs/scoring.md says what each one costs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sumlab.clscisumm.citance_files import citance_rows
from sumlab.clscisumm.task_files import GoldFile
from sumlab.core.counts import PRF, Count
from sumlab.core.documents import Case
from sumlab.reading.mixed_encodings import read_repaired
from sumlab.reading.papers.scisumm_xml import parse_xml
from sumlab.statistics.formulas import precision_recall_f1
from sumlab.text.rouge import Rouge
from sumlab.text.tokens import Tokenizer


@dataclass
class Answer:
    offsets: list[str] = field(default_factory=list)
    facets: list[str] | None = None
    text: str = ""


Answers = dict[tuple[str, str], Answer]


def read_answers(path: Path) -> Answers:
    """One answer for each (reference, citing) pair of articles: the last usable row's."""
    answers: Answers = {}
    for _, _, row in citance_rows(path, strict=False):
        if row.get("reference text") == "NA":
            continue
        key = tuple(
            row.get(f"{side} article", "").replace(".xml", "") for side in ("reference", "citing")
        )
        answers.setdefault((key[0], key[1]), Answer())
        if text := _sentences(row.get("reference text", "")):
            facets = row.get("discourse facet")
            answers[key[0], key[1]] = Answer(
                _items(row.get("reference offset", "")),
                None
                if facets is None
                else [f.lower().replace(" ", "_") for f in _items(facets) if f],
                text,
            )
    return answers


def task1_counts(gold: GoldFile, truths: Answers, answers: Answers) -> Iterator[tuple[str, Count]]:
    spans, facets = [0, 0, 0], [0, 0, 0]
    for key in truths.keys() | answers.keys():
        truth, answer = truths.get(key, Answer()), answers.get(key, Answer())
        _add(spans, answer.offsets, truth.offsets)
        if key not in truths:
            _add(facets, answer.facets or [], [])
        elif not set(answer.offsets) & set(truth.offsets):
            _add(facets, [], truth.facets or [])
        elif answer.facets is not None:
            _add(facets, answer.facets, truth.facets or [])
    for task, measure, (hits, ours, theirs) in (
        ("linking", "sentence", spans),
        ("facets", "facet", facets),
    ):
        yield task, Count(measure, "pooled", gold.paper, gold.annotator, hits, ours, theirs)
        yield (
            task,
            Count(f"{measure}_by_file", "harmonic", gold.paper, gold.annotator, hits, ours, theirs),
        )


def task1_rouge_counts(
    gold: GoldFile, truths: Answers, answers: Answers, tokenizer: Tokenizer
) -> Iterator[Count]:
    """Published as ROUGE-SU4, but it is ROUGE-S without a gap limit, with P and R swapped."""
    rouge = Rouge(tokenizer, metrics=("rougeS*",))
    # The filler is a stop word; it keeps a text without any word from being refused.
    cases = [
        Case(gold.paper, truth.text, [f"{answers[key].text} the"])
        for key, truth in truths.items()
        if truth.text and key in answers and answers[key].text
    ]
    means = precision_recall_f1(rouge.counts(cases)[:, 0]).sum(axis=0) / max(len(cases), 1)
    for name, mean in zip(PRF, means.tolist(), strict=True):
        yield Count(
            f"rouge_{name}", "ratio", gold.paper, gold.annotator, mean, 0, 1, "", rouge.signature
        )


def task2_counts(golds: Sequence[GoldFile], summary: Path, tokenizer: Tokenizer) -> Iterator[Count]:
    """One paper and one kind. Only the last annotator counts, once for each; markup stays in."""
    last = max(golds, key=lambda gold: gold.path.name)
    rouge = Rouge(tokenizer, metrics=("rouge2", "rougeSU*"))
    case = Case(last.paper, read_repaired(summary), [read_repaired(last.path)] * len(golds))
    for metric, (hits, ours, theirs) in zip(
        rouge.metrics, rouge.counts([case])[0].tolist(), strict=True
    ):
        yield Count(
            metric, "pooled", last.paper, "", hits, ours, theirs, last.kind, rouge.signature
        )


def _add(counts: list[int], ours: list[str], theirs: list[str]) -> None:
    """Ids are compared as strings, and a repeated wrong one counts twice."""
    hits = sum(item in ours for item in theirs)
    counts[0] += hits
    counts[1] += hits + sum(item not in theirs for item in ours)
    counts[2] += len(theirs)


def _items(cell: str) -> list[str]:
    items = cell.strip().removeprefix("[").removesuffix("]").split(",")
    return [re.sub(r"^['\"]|['\"]$", "", item.strip()) for item in items]


def _sentences(markup: str) -> str:
    """Entities other than `&amp;` are not resolved, so their names count as words."""
    escaped = markup.replace("&amp;", "&").replace("&", "&amp;")
    # The official parser stops for good at a bare `<`.
    root, _ = parse_xml("<root>" + re.split(r"<(?![A-Za-z_:/!?])", escaped)[0])
    elements = [] if root is None else root.findall("S")
    if not all(element.text for element in elements):
        return ""
    texts = {element.get("sid", str(n)): element.text for n, element in enumerate(elements, 1)}
    return "\n".join(texts[sid] for sid in _python2_order(list(texts)))


def _python2_order(keys: list[str]) -> list[str]:
    """The order of a 64-bit Python 2 dict. Skip-bigrams cross sentences, so it moves the score."""
    slots: list[str | None] = [None] * 8

    def insert(key: str) -> None:
        code = ord(key[:1] or "\0") << 7
        for character in key:
            code = (code * 1_000_003 ^ ord(character)) % 2**64
        slot = perturbation = code ^ len(key)
        while slots[slot % len(slots)] is not None:
            slot, perturbation = 5 * slot + perturbation + 1, perturbation >> 5
        slots[slot % len(slots)] = key

    for count, key in enumerate(keys, 1):
        insert(key)
        if 3 * count >= 2 * len(slots):
            kept = [key for key in slots if key is not None]
            slots[:] = [None] * 2 ** (4 * count).bit_length()
            for old in kept:
                insert(old)
    return [key for key in slots if key is not None]
