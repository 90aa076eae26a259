"""Each fast way gives what the plain pattern gives."""

import sys
import unicodedata

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sumlab.text import language, superscripts
from sumlab.text.citation_marks import MARKER, has_marker
from sumlab.text.cues import CUES, cue_columns
from sumlab.text.lengths import lengths
from sumlab.text.vector_space import Bags
from sumlab.text.word_numbers import number_words

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))


def made_of(pieces, most=12):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@given(made_of("aZ9 _-\n\x1c\xa0éİß’²中あกั́\ud800ﬁЖ。"))
def test_words_are_those_of_the_pattern(text):
    folded = unicodedata.normalize("NFKC", text).replace("İ", "i").casefold()
    assert language.words(text) == language._word_pattern().findall(folded)


SENTENCES = st.lists(made_of(["the ", "cats", "cat ", "I", " ", "|", "\n", "\x1c", "é", "中"]))


@given(SENTENCES)
def test_many_lengths_are_each_ones_length(texts):
    assert lengths(texts).tolist() == list(map(language.length, texts))


@given(SENTENCES, st.sampled_from(["en", "tr", "zh"]))
def test_the_bags_of_sentences_are_those_of_their_terms(texts, code):
    own = language.language(code)
    np.testing.assert_equal(Bags.of_sentences(texts, own), Bags.counting([*map(own.terms, texts)]))


def test_no_unspaced_script_is_overlooked():
    unspaced = language._unspaced_pattern().findall(EVERY_CHARACTER)
    assert all(map(language._has_unspaced_script, unspaced))


def test_any_white_space_becomes_one_space():
    for space in filter(str.isspace, EVERY_CHARACTER):
        for text in (f"{space}a{space}b{space}", f"a {space}b"):
            assert language.single_spaced(text) == "a b"


@given(st.lists(made_of(["we", " ", "our ", "paper", "f-", "score", "present", "error r", "x"])))
def test_cues_are_found_wherever_their_patterns_match(texts):
    columns = cue_columns(texts)
    for name, cue in CUES.items():
        assert columns[name].tolist() == [bool(cue.pattern.search(text)) for text in texts]


@given(made_of(["Doe", " et al", " et. al", " (", ")", "[", "]", "1999", "2001", "4", ", "], 5))
def test_a_citation_marker_is_found_wherever_its_pattern_matches(text):
    assert has_marker(text) == bool(MARKER.search(text))


@given(made_of(["word.", "5%.", "x)!", "3.", "12", "²", " ", "”", " Next"], 5))
def test_every_citation_mark_is_blanked(line):
    blanked = superscripts.CITATION_MARK.sub(lambda mark: " " * len(mark[0]), line)
    assert superscripts.with_marks_blanked(line) == blanked


@given(made_of(["a", "b", "abcdefg", "abcdefgh", "é", "!", " ", "\n"], 60))
def test_words_get_the_same_number_only_if_they_are_equal(text):
    check_numbers(text)


def test_the_table_of_words_grows():
    check_numbers(" ".join(f"{number % 40_000:09}" for number in range(50_000)))


def check_numbers(text):
    numbers, _, _, listed = number_words(np.frombuffer(f"{text}\n".encode(), np.uint8))
    distinct = listed.tobytes().decode().split()
    assert distinct == list(dict.fromkeys(text.split()))
    assert [distinct[number] for number in numbers] == text.split()
