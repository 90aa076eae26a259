"""The compiled counting core: n-grams, skip-bigrams and the summary-level LCS over token ids."""

import numpy as np
from numba import njit

from sumlab.core.documents import Array

NGRAM, LCS, SKIP, SKIP_UNIGRAM = range(4)
NO_GAP_LIMIT = 2**31
_ONE = np.uint64(1)


@njit(cache=True)
def ngram_keys(ids: Array, n: int, vocabulary_size: int) -> Array:
    """One number an n-gram: exact while it fits 64 bits, and a hash beyond."""
    keys = np.zeros(max(len(ids) - n + 1, 0), np.int64)
    for offset in range(n):
        for at in range(len(keys)):
            keys[at] = keys[at] * (vocabulary_size | 1) + ids[at + offset]
    return keys


@njit(cache=True)
def count_pairs(
    ids: Array, line_starts: Array, text_starts: Array, size: int, pairs: Array, metrics: Array
) -> Array:
    """Hits, candidate units and reference units, for each (candidate, reference) and metric."""
    counts = np.zeros((len(pairs), len(metrics), 3), np.int64)
    places, unused = np.zeros(size, np.uint64), np.zeros(size, np.int32)
    for pair in range(len(pairs)):
        first, second = pairs[pair]
        candidate_lines = line_starts[text_starts[first] : text_starts[first + 1] + 1]
        reference_lines = line_starts[text_starts[second] : text_starts[second + 1] + 1]
        candidate = ids[candidate_lines[0] : candidate_lines[-1]]
        reference = ids[reference_lines[0] : reference_lines[-1]]
        for metric in range(len(metrics)):
            kind, order = metrics[metric]
            if kind == LCS:
                hits = _union_lcs(ids, candidate_lines, reference_lines, places, unused)
                ours, theirs = candidate, reference
            else:
                ours = _units(candidate, kind, order, size)
                theirs = _units(reference, kind, order, size)
                hits = _clipped_hits(ours, theirs)
            counts[pair, metric, 0] = hits
            counts[pair, metric, 1] = len(ours)
            counts[pair, metric, 2] = len(theirs)
    return counts


@njit(cache=True)
def _units(ids: Array, kind: int, order: int, size: int) -> Array:
    if kind == NGRAM:
        return ngram_keys(ids, order, size)
    reach = min(order + 1, len(ids))
    keys = np.empty(len(ids) * (reach + 1), np.int64)
    count = 0
    # As in ROUGE-1.5.5, the last token gives no unigram.
    for first in range(len(ids) - 1):
        if kind == SKIP_UNIGRAM:
            keys[count] = -1 - ids[first]
            count += 1
        for second in range(first + 1, min(first + reach + 1, len(ids))):
            keys[count] = ids[first] * size + ids[second]
            count += 1
    return keys[:count]


@njit(cache=True)
def _clipped_hits(ours: Array, theirs: Array) -> int:
    """The size of the multisets' intersection, by an open hash table of the smaller one."""
    if len(theirs) < len(ours):
        ours, theirs = theirs, ours
    bits = 2
    while 1 << bits < 2 * len(ours):
        bits += 1
    keys = np.empty(1 << bits, np.int64)
    left = np.full(1 << bits, -1, np.int32)
    for key in ours:
        slot = _slot_of(key, keys, left, bits)
        keys[slot], left[slot] = key, max(left[slot], 0) + 1
    hits = 0
    for key in theirs:
        slot = _slot_of(key, keys, left, bits)
        if left[slot] > 0:
            left[slot] -= 1
            hits += 1
    return hits


@njit(cache=True, inline="always")
def _slot_of(key: int, keys: Array, left: Array, bits: int) -> int:
    slot = ((key * 0x2545F4914F6CDD1D) >> (64 - bits)) & (len(keys) - 1)
    while left[slot] >= 0 and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@njit(cache=True)
def _union_lcs(
    ids: Array, candidate_lines: Array, reference_lines: Array, places: Array, unused: Array
) -> int:
    """The reference tokens in the LCS of their line with any candidate line.

    The table of an LCS is made in stripes of 64 reference tokens, and only one is held at a time.
    `places` and `unused` are scratch space, one zero a vocabulary entry, and are left zero.
    """
    candidate = ids[candidate_lines[0] : candidate_lines[-1]]
    lines = candidate_lines - candidate_lines[0]
    for token in candidate:
        unused[token] += 1
    flat, hits = np.empty(len(candidate), np.uint64), 0
    for line in range(len(reference_lines) - 1):
        reference = ids[reference_lines[line] : reference_lines[line + 1]]
        stripes = [reference[start : start + 64] for start in range(0, len(reference), 64)]
        carries = np.zeros((len(stripes) + 1, len(candidate)), np.bool_)
        # Forwards for the carries; then backwards, making each stripe again to trace through it.
        for k in range(len(stripes) - 1):
            _fill_stripe(candidate, lines, stripes[k], places, carries[k : k + 2], flat)
        ends = lines[1:].copy()
        for k in range(len(stripes) - 1, -1, -1):
            _fill_stripe(candidate, lines, stripes[k], places, carries[k : k + 2], flat)
            matched = _trace_back(candidate, lines, stripes[k], flat, ends)
            for at, token in enumerate(stripes[k]):
                if (matched >> np.uint64(at)) & _ONE and unused[token] > 0:
                    unused[token] -= 1
                    hits += 1
    for token in candidate:
        unused[token] = 0
    return hits


@njit(cache=True)
def _fill_stripe(
    candidate: Array, lines: Array, stripe: Array, places: Array, carries: Array, flat: Array
) -> None:
    """Hyyrö's bit-parallel method, for each candidate line.

    Bit i of `flat[j]` is set where the stripe's token i adds nothing to the LCS with the line up to
    token j. `carries[0]` comes from the stripe before, and `carries[1]` goes to the next.
    """
    for at, token in enumerate(stripe):
        places[token] |= _ONE << np.uint64(at)
    for line in range(len(lines) - 1):
        before = ~np.uint64(0)
        for j in range(np.uint64(lines[line]), np.uint64(lines[line + 1])):
            shared = before & places[np.uint64(candidate[j])]
            total = before + shared + np.uint64(carries[0, j])
            carries[1, j] = (total < before) | (carries[0, j] & (total == before))
            flat[j] = before = total | (before - shared)
    for token in stripe:
        places[token] = 0


@njit(cache=True)
def _trace_back(
    candidate: Array, lines: Array, stripe: Array, flat: Array, ends: Array
) -> np.uint64:
    """A bit for each of the stripe's tokens in an LCS. `ends` is how far each line has got."""
    matched = np.uint64(0)
    for line in range(len(ends)):
        i, j = len(stripe) - 1, ends[line] - 1
        while i >= 0 and j >= lines[line]:
            is_match = stripe[np.uint64(i)] == candidate[np.uint64(j)]
            adds_nothing = bool((flat[np.uint64(j)] >> np.uint64(i)) & _ONE)
            matched |= np.uint64(is_match) << np.uint64(i)
            # A match moves on in both texts. Otherwise a tie drops the reference token.
            i -= is_match | adds_nothing
            j -= is_match | (not adds_nothing)
        ends[line] = j + 1
    return matched
