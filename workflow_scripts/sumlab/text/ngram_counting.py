"""The compiled counting core: n-grams, skip-bigrams and the summary-level LCS over token ids.

Unsigned indices spare numba's test for negative ones, in the hottest loops.
"""

import numpy as np

from sumlab.core.compiling import call, helper, kernel
from sumlab.core.documents import Array
from sumlab.text.bits import leading_zeros

NGRAM, LCS, SKIP, SKIP_UNIGRAM = range(4)
NO_GAP_LIMIT = 2**31
_STRIPE = 64
_NONE, _ONE, _HIGHEST, _ALL = map(np.uint64, (0, 1, 2**63, 2**64 - 1))
_MIXER = np.uint64(0x2545F4914F6CDD1D)


def ngram_keys(ids: Array, n: int, vocabulary_size: int) -> Array:
    """One number an n-gram: exact while it fits 64 bits, and a hash beyond."""
    keys = np.zeros(max(len(ids) - n + 1, 0), np.int64)
    for offset in range(n):
        keys = keys * (vocabulary_size | 1) + ids[offset : offset + len(keys)]
    return keys


def count_pairs(
    ids: Array, line_starts: Array, text_starts: Array, size: int, pairs: Array, metrics: Array
) -> Array:
    """Hits, candidate units and reference units, for each (candidate, reference) and metric."""
    counts = np.zeros((len(pairs), len(metrics), 3), np.int64)
    scratch = np.zeros(size, np.uint64), np.zeros(size, np.int32)
    lengths, lines = np.diff(line_starts[text_starts])[pairs], np.diff(text_starts)[pairs[:, 1]]
    # What Python would take: each token has as many units as the metrics' orders, more or less.
    steps = lengths.sum() * (np.minimum(metrics[:, 1], lengths.max(initial=0)) + 1.0).sum()
    steps += lengths[:, 0] @ (lines + lengths[:, 1] // _STRIPE)
    texts = ids, line_starts, text_starts
    call(_count_pairs, *texts, pairs, metrics, *scratch, counts, seconds=2e-6 * steps)
    return counts


@kernel
def _count_pairs(
    ids: Array,
    line_starts: Array,
    text_starts: Array,
    pairs: Array,
    metrics: Array,
    places: Array,
    unused: Array,
    counts: Array,
) -> None:
    """`places` and `unused` are scratch space, one zero a vocabulary entry, and are left zero."""
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        candidate_lines = line_starts[text_starts[first] : text_starts[first + 1] + 1]
        reference_lines = line_starts[text_starts[second] : text_starts[second + 1] + 1]
        candidate = ids[candidate_lines[0] : candidate_lines[-1]]
        reference = ids[reference_lines[0] : reference_lines[-1]]
        for metric in range(len(metrics)):
            kind, order = metrics[metric, 0], metrics[metric, 1]
            if kind == LCS:
                ours, theirs = candidate, reference
                matched = _in_an_lcs(ids, candidate_lines, reference_lines, places)
                hits = _clipped_tokens(ours, matched, unused)
            elif kind == NGRAM and order == 1:
                ours, theirs = candidate, reference
                hits = _clipped_tokens(ours, theirs, unused)
            else:
                ours = _units(candidate, kind, order, len(places))
                theirs = _units(reference, kind, order, len(places))
                hits = _clipped_hits(ours, theirs)
            counts[pair, metric, 0] = hits
            counts[pair, metric, 1] = len(ours)
            counts[pair, metric, 2] = len(theirs)


@helper
def _units(ids: Array, kind: int, order: int, size: int) -> Array:
    if kind == NGRAM:
        keys = np.empty(max(len(ids) - order + 1, 0), np.int64)
        for at in range(len(keys)):
            key = 0
            for offset in range(order):
                key = key * (size | 1) + ids[np.uint64(at + offset)]
            keys[at] = key
        return keys
    reach = min(order + 1, len(ids))
    keys = np.empty(len(ids) * (reach + 1), np.int64)
    count = 0
    # As in ROUGE-1.5.5, the last token gives no unigram.
    for first in range(len(ids) - 1):
        if kind == SKIP_UNIGRAM:
            keys[count] = -1 - ids[first]
            count += 1
        for second in range(first + 1, min(first + reach + 1, len(ids))):
            keys[np.uint64(count)] = ids[first] * size + ids[np.uint64(second)]
            count += 1
    return keys[:count]


@helper
def _clipped_tokens(ours: Array, theirs: Array, unused: Array) -> int:
    """The size of the intersection of two multisets of tokens."""
    hits = 0
    for token in ours:
        unused[np.uint64(token)] += 1
    for token in theirs:
        hits += unused[np.uint64(token)] > 0
        unused[np.uint64(token)] -= 1
    for tokens in (ours, theirs):
        for token in tokens:
            unused[np.uint64(token)] = 0
    return hits


@helper
def _clipped_hits(ours: Array, theirs: Array) -> int:
    """The same for any keys, by an open hash table of the smaller multiset."""
    if len(theirs) < len(ours):
        ours, theirs = theirs, ours
    # A sparse table has few collisions, each of which is a mispredicted branch.
    bits = 2
    while 1 << bits < max(2 * len(ours), min(8 * len(ours), 4096)):
        bits += 1
    keys, left = np.empty(1 << bits, np.int64), np.empty(1 << bits, np.int32)
    left[:] = -1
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


@helper(forceinline=True)
def _slot_of(key: np.int64, keys: Array, left: Array, bits: int) -> np.uint64:
    slot = (np.uint64(key) * _MIXER) >> np.uint64(64 - bits)
    while left[slot] >= 0 and keys[slot] != key:
        slot = (slot + _ONE) & np.uint64(len(keys) - 1)
    return slot


@helper
def _in_an_lcs(ids: Array, candidate_lines: Array, reference_lines: Array, places: Array) -> Array:
    """The reference tokens in the LCS of their line with any candidate line.

    The table of an LCS is made in stripes of 64 reference tokens, and only one is held at a time.
    """
    candidate = ids[candidate_lines[0] : candidate_lines[-1]]
    lines, ends = candidate_lines.copy(), candidate_lines.copy()
    for line in range(len(lines)):
        lines[line] -= candidate_lines[0]
    longest = 0
    for line in range(len(reference_lines) - 1):
        longest = max(longest, reference_lines[line + 1] - reference_lines[line])
    carries = np.empty((longest // _STRIPE + 2, len(candidate)), np.uint8)
    carries[0] = 0
    table = np.empty((2, len(candidate)), np.uint64)
    found, count = np.empty(reference_lines[-1] - reference_lines[0] + 1, np.int64), 0
    for line in range(len(reference_lines) - 1):
        reference = ids[reference_lines[line] : reference_lines[line + 1]]
        last = (len(reference) - 1) // _STRIPE
        for at in range(len(lines)):
            ends[at] = lines[at]
        # Forwards for the carries; then backwards, making each stripe again to trace through it.
        for step in range(2 * last + 1):
            k = last - abs(last - step)
            stripe = reference[k * _STRIPE : (k + 1) * _STRIPE]
            _fill_stripe(candidate, lines, stripe, places, carries[k : k + 2], table)
            matched = _trace_back(lines, table, ends) if step >= last else _NONE
            for at in range(len(stripe)):
                found[np.uint64(count)] = stripe[at]
                count += np.int64((matched >> np.uint64(at)) & _ONE)  # type: ignore[assignment]
    return found[:count]


@helper
def _fill_stripe(
    candidate: Array, lines: Array, stripe: Array, places: Array, carries: Array, table: Array
) -> None:
    """Hyyrö's bit-parallel method, for each candidate line.

    Bit i of `table[0, j]` is set where the stripe's token i is the candidate's token j. That of
    `table[1, j]` is also set where token i adds to the LCS with the line up to token j.
    `carries[0]` comes from the stripe before, and `carries[1]` goes to the next.
    """
    for at in range(len(stripe)):
        places[np.uint64(stripe[at])] |= _ONE << np.uint64(at)
    for line in range(len(lines) - 1):
        flat = _ALL
        for j in range(np.uint64(lines[line]), np.uint64(lines[line + 1])):
            same, carry = places[np.uint64(candidate[j])], np.uint64(carries[0, j])
            total = flat + (flat & same) + carry
            carries[1, j] = (total < flat) | ((carry > _NONE) & (total == flat))
            flat = total | (flat & ~same)
            table[0, j], table[1, j] = same, same | ~flat
    for token in stripe:
        places[np.uint64(token)] = 0


@helper
def _trace_back(lines: Array, table: Array, ends: Array) -> np.uint64:
    """A bit for each of the stripe's tokens in an LCS. `ends[1:]` is how far each line has got."""
    matched = _NONE
    for line in range(1, len(lines)):
        ahead, j = _ALL, ends[line] - 1
        # A match moves on in both texts. Otherwise a tie drops the reference token, so the path
        # passes over all that neither match nor add.
        while j >= lines[line - 1] and table[1, np.uint64(j)] & ahead:
            passed = leading_zeros(table[1, np.uint64(j)] & ahead)
            match = table[0, np.uint64(j)] & (_HIGHEST >> passed)
            matched, ahead, j = matched | match, (_ALL >> passed) ^ match, j - 1
        ends[line] = j + 1
    return matched
