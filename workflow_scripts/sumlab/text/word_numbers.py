"""Compiled: from bytes with spaces between the words to a number for each word.

It reads eight bytes at a time. A shorter word is its own key. Two longer ones count as the same
where their 64-bit hashes are. Unsigned indices spare numba's test for negative ones.
"""

import numpy as np

from sumlab.core.compiling import call, helper, kernel
from sumlab.core.documents import Array
from sumlab.text.bits import leading_zeros

_SPACE, _LINE_END, _TEXT_END = 32, 10, 0
_ZERO, _ONE, _EIGHT = map(np.uint64, (0, 1, 8))
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LOWEST_LETTERS, _HIGH_BITS = np.uint64(0x2121212121212121), np.uint64(0x8080808080808080)


def number_words(buffer: Array) -> tuple[Array, Array, Array, Array]:
    """Each word's number, the starts of lines and of texts, and the distinct words with a space
    after each. The buffer must end in something other than a word."""
    padded = np.concatenate([buffer, np.zeros(8, np.uint8)])
    numbers, words = np.empty(len(buffer) // 2, np.int32), np.empty(len(buffer), np.uint8)
    starts = np.zeros((2, np.count_nonzero(buffer < _SPACE) + 1), np.int64)
    bits, count = min(len(buffer).bit_length() + 1, 16), -1
    while count < 0:
        table = np.zeros(1 << bits, np.uint32), np.empty((1 << bits) // 2 + 2, np.uint64)
        count, lines, texts, listed = call(
            _number_words, padded, *table, numbers, starts, words, seconds=3e-6 * len(buffer)
        )
        bits += 3
    return numbers[:count], starts[0, : lines + 1], starts[1, : texts + 1], words[:listed]


@kernel
def _number_words(
    buffer: Array, slots: Array, keys: Array, numbers: Array, starts: Array, words: Array
) -> tuple[int, int, int, int]:
    """How many words, lines, texts and bytes it has put in the last three arrays.

    `slots` is an open hash table of places in `keys`. Where it is too small, all four are -1.
    """
    count = lines = texts = listed = distinct = 0
    at, last_slot = _ZERO, np.uint64(len(slots) - 1)
    while at < np.uint64(len(buffer) - 8):
        if buffer[at] > _SPACE:
            key, end = _word_at(buffer, at)
            slot = (_mixed(key) >> np.uint64(32)) & last_slot
            while slots[slot] and keys[slots[slot]] != key:
                slot = (slot + _ONE) & last_slot
            if not slots[slot]:
                distinct += 1
                if 2 * distinct > len(slots):
                    return -1, -1, -1, -1
                slots[slot], keys[distinct] = distinct, key
                for letter in range(at, end + _ONE):
                    words[listed] = max(buffer[letter], _SPACE)
                    listed += 1
            numbers[np.uint64(count)] = slots[slot] - 1
            count, at = count + 1, end
        if buffer[at] == _LINE_END and count > starts[0, lines]:
            lines += 1
            starts[0, lines] = count
        elif buffer[at] == _TEXT_END:
            texts += 1
            starts[1, texts] = lines
        at += _ONE
    return count, lines, texts, listed


@helper(forceinline=True)
def _word_at(buffer: Array, at: np.uint64) -> tuple[np.uint64, np.uint64]:
    """Its key and its end."""
    key = _ZERO
    while True:
        letters = _ZERO
        for k in range(8):  # the compiler makes one load of these
            letters |= np.uint64(buffer[at + np.uint64(k)]) << np.uint64(8 * k)
        # The lowest set bit is in the first byte that is no letter.
        gaps = (letters - _LOWEST_LETTERS) & ~letters & _HIGH_BITS
        if gaps:
            up_to_gap = gaps ^ (gaps - _ONE)
            length = np.uint64(7) - leading_zeros(up_to_gap) // _EIGHT
            return key ^ (letters & (up_to_gap >> _EIGHT)), at + length
        key, at = _mixed(_mixed(key ^ letters)), at + _EIGHT


@helper(forceinline=True)
def _mixed(key: np.uint64) -> np.uint64:
    return (key ^ (key >> np.uint64(32))) * _MIXER
