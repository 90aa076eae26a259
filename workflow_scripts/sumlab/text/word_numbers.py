"""Compiled: from bytes with spaces between the words to a number for each word.

Two words count as the same where their 64-bit FNV hashes are.
"""

import numpy as np
from numba import njit

from sumlab.core.documents import Array

_SPACE, _LINE_END, _TEXT_END = 32, 10, 0
_FNV_START, _FNV_PRIME = np.uint64(14695981039346656037), np.uint64(1099511628211)


@njit(cache=True)
def number_words(buffer: Array) -> tuple[Array, Array, Array, Array]:
    """Each word's number, the starts of lines and of texts, and the distinct words with a space
    after each. The buffer must end in something other than a word."""
    hashes, ends, line_starts, text_starts = _hash_words(buffer)
    numbers, firsts = np.empty(len(hashes), np.int32), np.empty(len(hashes), np.int64)
    bits, distinct = 13, -1
    while distinct < 0:
        distinct = _number_hashes(hashes, bits, numbers, firsts)
        bits += 3
    words, listed = np.empty(len(buffer), np.uint8), 0
    for word in firsts[:distinct]:
        for at in range(ends[word - 1] if word else 0, ends[word]):
            words[listed] = buffer[at]
            listed += buffer[at] > _SPACE  # a space before the word is overwritten
        words[listed] = _SPACE
        listed += 1
    return numbers, line_starts, text_starts, words[:listed]


@njit(cache=True)
def _hash_words(buffer: Array) -> tuple[Array, Array, Array, Array]:
    """It writes at every byte, since a test for a word's end would be mispredicted."""
    most_words, most_lines = len(buffer) // 2 + 1, np.sum(buffer < _SPACE) + 1
    hashes, ends = np.empty(most_words, np.uint64), np.empty(most_words, np.int64)
    line_starts, text_starts = np.zeros(most_lines, np.int64), np.zeros(most_lines, np.int64)
    count, lines, texts, code, in_word = 0, 0, 0, _FNV_START, False
    for at, byte in enumerate(buffer):
        hashes[np.uint64(count)], ends[np.uint64(count)] = code, at
        count += in_word & (byte <= _SPACE)
        in_word = byte > _SPACE
        code = (code ^ np.uint64(byte)) * _FNV_PRIME if in_word else _FNV_START
        if byte == _LINE_END and count > line_starts[lines]:
            lines += 1
            line_starts[lines] = count
        elif byte == _TEXT_END:
            texts += 1
            text_starts[texts] = lines
    return hashes[:count], ends[:count], line_starts[: lines + 1], text_starts[: texts + 1]


@njit(cache=True)
def _number_hashes(hashes: Array, bits: int, numbers: Array, firsts: Array) -> int:
    """How many are distinct, or -1 where an open hash table of 2**bits slots is too small."""
    slots, keys = np.full(1 << bits, -1, np.int32), np.empty(1 << bits, np.uint64)
    distinct, last_slot = 0, np.uint64(len(slots) - 1)
    for word, code in enumerate(hashes):
        slot = (code >> np.uint64(20)) & last_slot
        while slots[slot] >= 0 and keys[slot] != code:
            slot = (slot + np.uint64(1)) & last_slot
        if slots[slot] < 0:
            slots[slot], keys[slot], firsts[distinct] = distinct, code, word
            distinct += 1
            if 2 * distinct > len(slots):
                return -1
        numbers[word] = slots[slot]
    return distinct
