"""ROUGE-N, -L, -S and -SU with the counts of ROUGE-1.5.5."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sumlab.core.counts import COUNTING_RULES
from sumlab.core.documents import Array, Case
from sumlab.core.errors import InputError, unknown
from sumlab.text import ngram_counting
from sumlab.text.tokens import Tokenizer

METRICS = ("rouge1", "rouge2", "rougeL", "rougeSU4")
MAX_TOKENS = 100_000
# Without a gap limit a text has quadratically many skip-bigrams.
MAX_TOKENS_WITHOUT_GAP_LIMIT = 10_000


@dataclass(frozen=True)
class Rouge:
    tokenizer: Tokenizer = field(default_factory=Tokenizer)
    references: str = "average"  # one of COUNTING_RULES
    metrics: tuple[str, ...] = METRICS

    def __post_init__(self) -> None:
        if self.references not in COUNTING_RULES:
            raise InputError(unknown("rule for references", self.references, COUNTING_RULES))

    @property
    def signature(self) -> str:
        return f"rouge:1.5.5|{self.tokenizer.signature}|refs:{self.references}"

    def counts(self, cases: Sequence[Case]) -> Array:
        """Hits, candidate units and reference units, as a (cases, metrics, 3) array."""
        codes = np.array([_metric_code(name) for name in self.metrics])
        if not cases:
            return np.zeros((0, len(codes), 3), np.int64)
        texts = [case.candidate for case in cases]
        texts += [reference for case in cases for reference in case.references]
        sizes = np.array([len(case.references) for case in cases])
        owners = np.repeat(np.arange(len(cases)), sizes)
        if not sizes.all():
            raise InputError(f"{cases[int(sizes.argmin())].id}: no reference")
        tokens = self.tokenizer.encode(texts)
        names = [case.id for case in cases]
        self._check(texts, np.diff(tokens.starts), names, owners, codes)
        pairs = np.column_stack([owners, np.arange(len(cases), len(texts))])
        counts = ngram_counting.count_pairs(*tokens, pairs, codes)
        firsts = np.cumsum(sizes) - sizes
        if self.references == "average":
            return np.add.reduceat(counts, firsts)
        judged = counts
        if self.references == "best-rouge1":
            judged = ngram_counting.count_pairs(*tokens, pairs, np.array([_metric_code("rouge1")]))
        hits, predicted, gold = np.moveaxis(judged, -1, 0)
        merits = hits / np.maximum(gold if self.references == "best" else predicted + gold, 1)
        best = [
            first + merits[first : first + size].argmax(axis=0)
            for first, size in zip(firsts, sizes, strict=True)
        ]
        return counts[np.array(best), np.arange(len(codes))]

    def _check(
        self, texts: list[str], lengths: Array, names: list[str], owners: Array, codes: Array
    ) -> None:
        limit = MAX_TOKENS_WITHOUT_GAP_LIMIT if (codes[:, 1] > 100).any() else MAX_TOKENS
        for at, (text, length) in enumerate(zip(texts, lengths.tolist(), strict=True)):
            if 0 < length <= limit and text.isascii():
                continue
            is_reference = at >= len(names)
            name = names[owners[at - len(names)] if is_reference else at]
            if length > limit:
                raise InputError(f"{name}: a text of over {limit:,} tokens, ROUGE's limit")
            if is_reference and not any(map(str.isalnum, text)):
                raise InputError(f"{name}: a reference has no word: {text[:40]!r}")
            self.tokenizer.warn_if_blind(name, [text])


def _metric_code(name: str) -> tuple[int, int]:
    match = re.fullmatch(r"rouge(?:([1-9])|(L|Lsum)|(SU?)(\d+|\*))", name)
    if match is None:
        raise InputError(
            f"unknown metric '{name}'; use rouge1 to rouge9, rougeL, rougeLsum, or rougeS "
            "or rougeSU with a gap such as 4, or * for no limit"
        )
    order, lcs, skip, gap = match.groups()
    if skip:
        kind = ngram_counting.SKIP if skip == "S" else ngram_counting.SKIP_UNIGRAM
        widest = ngram_counting.NO_GAP_LIMIT
        return kind, widest if gap == "*" else min(int(gap), widest)
    return (ngram_counting.LCS, 0) if lcs else (ngram_counting.NGRAM, int(order))
