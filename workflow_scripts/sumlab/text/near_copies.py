"""Finding texts that are nearly the same, from a few numbers for each (MinHash; Broder 1997)."""

from __future__ import annotations

import zlib
from collections.abc import Iterator

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.language import spaced_words

# The share of their three-word runs that two near copies have in common. Changing one word in
# twenty leaves about 0.75.
LEAST_SHARED = 0.6
_BANDS, _ROWS = 32, 3
SKETCH_SIZE = _BANDS * _ROWS
_MULTIPLIERS = np.random.default_rng(0).integers(2**63, size=SKETCH_SIZE, dtype=np.uint64) * 2 + 1
# Many copies of one text would otherwise all be compared with each other.
_MOST_COMPARED = 8


def word_codes(text: str) -> Array:
    words = spaced_words(text).split()
    return np.fromiter(map(zlib.crc32, words), np.uint64, len(words))


def trigram_hashes(codes: Array) -> Array:
    """A hash for each run of three words, or for the whole of a shorter text."""
    count = max(len(codes) - 2, 1)
    hashes = np.zeros(count, np.uint64)
    for offset in range(min(len(codes), 3)):
        hashes = (hashes + codes[offset : offset + count]) * _MULTIPLIERS[offset]
    return hashes ^ (hashes >> np.uint64(29))


def sketch(hashes: Array) -> Array:
    return ((_MULTIPLIERS[:, None] * hashes).min(axis=1) >> np.uint64(32)).astype(np.uint32)


def near_copies(sketches: Array, among: Array | None = None) -> Iterator[tuple[int, int]]:
    """Each row that has a near copy `among` the others, with one such. None compares all rows."""
    others = sketches if among is None else among
    found = np.full(len(sketches), -1)
    for band in range(_BANDS) if len(sketches) and len(others) else ():
        ours, theirs = (
            (rows[:, band * _ROWS : (band + 1) * _ROWS] * _MULTIPLIERS[:_ROWS]).sum(axis=1)
            for rows in (sketches, others)
        )
        order = np.argsort(theirs, kind="stable")
        starts, ends = (np.searchsorted(theirs[order], ours, side) for side in ("left", "right"))
        for offset in range(_MOST_COMPARED):
            rows = np.flatnonzero((starts + offset < ends) & (found < 0))
            matches = order[starts[rows] + offset]
            if among is None:
                rows, matches = rows[rows != matches], matches[rows != matches]
            is_near = np.mean(sketches[rows] == others[matches], axis=1) >= LEAST_SHARED
            found[rows[is_near]] = matches[is_near]
    return ((row, other) for row, other in enumerate(found.tolist()) if other >= 0)
