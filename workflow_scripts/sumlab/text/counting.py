"""The compiled counting core: n-grams, skip-bigrams and the summary-level LCS over token ids."""

import numpy as np
from numba import njit

from sumlab.core.documents import Array

NGRAM, LCS, SKIP, SKIP_UNIGRAM = range(4)
NO_GAP_LIMIT = 2**31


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
    rows, unused = np.zeros(size, np.int32), np.zeros(size, np.int32)
    for pair in range(len(pairs)):
        first, second = pairs[pair]
        candidate_lines = line_starts[text_starts[first] : text_starts[first + 1] + 1]
        reference_lines = line_starts[text_starts[second] : text_starts[second + 1] + 1]
        candidate = ids[candidate_lines[0] : candidate_lines[-1]]
        reference = ids[reference_lines[0] : reference_lines[-1]]
        for metric in range(len(metrics)):
            kind, order = metrics[metric]
            if kind == LCS:
                hits = _union_lcs(ids, candidate_lines, reference_lines, rows, unused)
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
    ids: Array, candidate_lines: Array, reference_lines: Array, rows: Array, unused: Array
) -> int:
    """`rows` and `unused` are scratch space, one zero a vocabulary entry, and are left zero."""
    candidate = ids[candidate_lines[0] : candidate_lines[-1]]
    for token in candidate:
        unused[token] += 1
    hits = 0
    for line in range(len(reference_lines) - 1):
        reference = ids[reference_lines[line] : reference_lines[line + 1]]
        # For each distinct token, the bits of the places where it stands; row 0 is empty.
        places = np.zeros((len(reference) + 1, (len(reference) + 63) >> 6), np.uint64)
        for at, token in enumerate(reference):
            if rows[token] == 0:
                rows[token] = at + 1
            places[rows[token], at >> 6] |= np.uint64(1) << np.uint64(at & 63)
        matched = _mark_lcs(ids, candidate_lines, reference, places, rows)
        for at, token in enumerate(reference):
            rows[token] = 0
            if matched[at] and unused[token] > 0:
                unused[token] -= 1
                hits += 1
    for token in candidate:
        unused[token] = 0
    return hits


@njit(cache=True)
def _mark_lcs(ids: Array, lines: Array, reference: Array, places: Array, rows: Array) -> Array:
    """The reference tokens in the LCS with any candidate line, by Hyyrö's bit-parallel method."""
    matched = np.zeros(len(reference), np.bool_)
    longest = 0
    for line in range(len(lines) - 1):
        longest = max(longest, lines[line + 1] - lines[line])
    # Bit i of row j is set where reference token i adds nothing to the LCS with j tokens.
    flat = np.full((longest + 1, places.shape[1]), ~np.uint64(0), np.uint64)
    for line in range(len(lines) - 1):
        start, length = lines[line], lines[line + 1] - lines[line]
        for j in range(length):
            row, carry = rows[ids[start + j]], np.uint64(0)
            for word in range(places.shape[1]):
                before = flat[j, word]
                shared = before & places[row, word]
                total = before + shared + carry
                carry = np.uint64(total < before or (carry > 0 and total == before))
                flat[j + 1, word] = total | (before - shared)
        i, j = len(reference) - 1, length
        while i >= 0 and j > 0:
            if reference[i] == ids[start + j - 1]:
                matched[i] = True
                i, j = i - 1, j - 1
            elif (flat[j, i >> 6] >> np.uint64(i & 63)) & np.uint64(1):
                i -= 1  # a tie drops the reference token
            else:
                j -= 1
    return matched
