import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sumlab.core import compiling
from sumlab.core.documents import Case
from sumlab.methods.topline import local_search, search
from sumlab.methods.topline.exact import ToplineFinder
from sumlab.text import ngram_counting, njust_similarities, porter, word_numbers
from sumlab.text.rouge import Rouge
from sumlab.text.tokens import Tokenizer
from sumlab.text.word_vectors import WordVectors

WORDS = [
    "a",
    "the",
    "ponies",
    "agreed",
    "hopping",
    "relational",
    "generalizations",
    "internationalization",
    "42",
]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
texts = st.lists(st.sampled_from([*WORDS, "\n"]), max_size=150).map(lambda w: " ".join(["a", *w]))


def both_ways(work):
    found = []
    for way in (lambda kernel: kernel, compiling.as_python):

        def call(kernel, *arguments, seconds, way=way):
            return way(kernel)(*arguments)

        with pytest.MonkeyPatch.context() as patch, np.errstate(all="ignore"):
            users = local_search, search, ngram_counting, njust_similarities, porter, word_numbers
            for module in users:
                patch.setattr(module, "call", call)
            patch.setattr(search, "can_wait", lambda *_, way=way: way is compiling.as_python)
            found.append(work())
    return found


@settings(max_examples=30)
@given(texts, texts)
def test_rouge_is_the_same_without_compiling(summary, reference):
    rouge = Rouge(Tokenizer(stem=True), metrics=("rouge1", "rouge9", "rougeL", "rougeSU4"))
    compiled, plain = both_ways(lambda: rouge.counts([Case("1", summary, [reference])]).tolist())
    assert compiled == plain


@settings(max_examples=40)
@given(
    st.lists(sentences, min_size=1, max_size=7),
    st.lists(sentences, min_size=1, max_size=2),
    st.sampled_from(["rouge1", "rouge2"]),
    st.sampled_from(["f1", "recall"]),
    st.sampled_from(["average", "best"]),
)
def test_a_topline_is_the_same_without_compiling(document, references, metric, measure, rule):
    finder = ToplineFinder(9, metric, measure, sentences=3, references=rule)
    compiled, plain = both_ways(lambda: finder.find(document, references))
    assert compiled == plain


def test_a_long_documents_topline_is_the_same_without_compiling():
    rng, finder = np.random.default_rng(1), ToplineFinder(12, measure="recall", max_optima=0)
    document = [" ".join(map(str, rng.integers(60, size=3 + k % 3))) for k in range(70)]
    reference = " ".join(map(str, range(15)))
    compiled, plain = both_ways(lambda: finder.find(document, [reference]))
    assert compiled == plain
    assert compiled.score == ToplineFinder(12, measure="recall").find(document, [reference]).score


def test_njusts_similarities_are_the_same_without_compiling():
    vectors = WordVectors({"words": WORDS, "vectors": np.eye(len(WORDS), dtype=np.float32)})
    sides = [WORDS[:4], WORDS[::-2]], [WORDS, WORDS[2:5] * 2, []]
    found = both_ways(lambda: njust_similarities.nine_similarities(*sides, vectors, vectors))
    np.testing.assert_equal(*found)


def test_only_large_input_is_compiled_and_that_is_told_once(tmp_path):
    program = """
import sys
from sumlab.text.tokens import Tokenizer
print(Tokenizer(stem=True).encode(["ponies and a pony"]).ids, file=sys.stderr)
print(len(Tokenizer().encode(["word " * 200_000]).ids), file=sys.stderr)
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (
        subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
        .stderr.decode()
        .splitlines()
        for _ in range(2)
    )
    assert first == ["[0 1 2 0]", compiling.MESSAGE, "200000"]
    assert second == ["[0 1 2 0]", "200000"]
