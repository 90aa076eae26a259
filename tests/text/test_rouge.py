import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import samples
import sumlab
from sumlab.core.documents import Case, Reference
from sumlab.core.errors import InputWarning
from sumlab.text.porter import stems
from sumlab.text.rouge import Rouge
from sumlab.text.tokens import Tokenizer


def texts(longest):
    line = st.lists(st.sampled_from("abcde"), min_size=1, max_size=longest).map(" ".join)
    return st.lists(line, min_size=1, max_size=3).map("\n".join)


def units(text, metric):
    tokens = text.split()
    if metric[5:].isdigit():
        return Counter(zip(*(tokens[k:] for k in range(int(metric[5:]))), strict=False))
    gap = len(tokens) if metric.endswith("*") else int(metric[-1])
    pairs = [
        (tokens[a], tokens[b]) for a, b in combinations(range(len(tokens)), 2) if b - a - 1 <= gap
    ]
    return Counter(pairs + (tokens[:-1] if "SU" in metric else []))


def lcs_places(reference, candidate):
    table = [[0] * (len(candidate) + 1) for _ in range(len(reference) + 1)]
    for i, a in enumerate(reference):
        for j, b in enumerate(candidate):
            table[i + 1][j + 1] = (
                table[i][j] + 1 if a == b else max(table[i][j + 1], table[i + 1][j])
            )
    i, j = len(reference), len(candidate)
    while i and j:
        if reference[i - 1] == candidate[j - 1]:
            i, j = i - 1, j - 1
            yield i
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1


def naive_counts(candidate, reference, metric):
    if metric != "rougeL":
        ours, theirs = units(candidate, metric), units(reference, metric)
        return [(ours & theirs).total(), ours.total(), theirs.total()]
    matched = Counter()
    for line in map(str.split, reference.split("\n")):
        places = {k for other in candidate.split("\n") for k in lcs_places(line, other.split())}
        matched.update(line[k] for k in places)
    return [
        (matched & Counter(candidate.split())).total(),
        len(candidate.split()),
        len(reference.split()),
    ]


@given(texts(9), st.lists(texts(9), min_size=1, max_size=3))
def test_counts_equal_a_naive_version(candidate, references):
    metrics = ("rouge1", "rouge2", "rouge4", "rougeL", "rougeS0", "rougeSU4", "rougeS*", "rougeSU*")
    case = Case("", candidate, references)
    summed, best = (
        Rouge(references=how, metrics=metrics).counts([case])[0] for how in ("average", "best")
    )
    for column, metric in enumerate(metrics):
        each = [naive_counts(candidate, reference, metric) for reference in references]
        assert summed[column].tolist() == [sum(counts) for counts in zip(*each, strict=True)]
        assert best[column].tolist() == max(each, key=lambda counts: counts[0] / max(counts[2], 1))


@given(st.randoms(use_true_random=True))
def test_lcs_of_lines_longer_than_a_machine_word(rng):
    candidate, reference = (
        " ".join(rng.choices("abcdefghijkl", k=rng.randint(60, 150))) for _ in "ab"
    )
    candidate += "\na b c"
    counts = Rouge(metrics=("rougeL",)).counts([Case("", candidate, [reference])])
    assert counts[0, 0].tolist() == naive_counts(candidate, reference, "rougeL")


def test_a_large_vocabulary_keeps_its_words_apart():
    text = " ".join(f"w{number}" for number in range(40_000))
    assert sumlab.rouge(text, "w7 w39999 x", metrics=["rouge1"])["rouge1"]["recall"] == 2 / 3
    assert Tokenizer().encode([text, text]).vocabulary_size == 40_000


def test_rouge_l_is_summary_level():
    reference = "red fox runs\nblue owl sleeps"
    assert sumlab.rouge("red fox runs", reference, sentence_breaks="lines")["rougeL"] == {
        "precision": 1,
        "recall": 0.5,
        "f1": 2 / 3,
    }
    swapped = sumlab.rouge("blue owl sleeps\nred fox runs", reference, sentence_breaks="lines")
    assert swapped["rougeL"]["f1"] == 1


def test_stemming_is_perls_and_the_signature_says_so():
    assert sumlab.rouge("she pays", "they pay", stem=True)["rouge1"]["f1"] == 0
    assert "stem:porter-rouge155" in Rouge(Tokenizer(stem=True)).signature


@pytest.mark.parametrize(
    "pair",
    [
        "caresses caress", "ponies poni", "agreed agre", "feed feed", "hopping hop", "filing file",
        "falling fall", "sky sky", "relational relat", "analogy analog", "possibly possibl",
        "controlling control", "adoption adopt", "yelling yell", "sing sing",
        # Where ROUGE's step 4 parts from Porter's.
        "experimental experi", "professional profess", "agreement agreem",
    ],
)  # fmt: skip
def test_stems(pair):
    word, expected = pair.encode().split()
    assert stems(np.frombuffer(bytearray(word + b" "), np.uint8)).tobytes().strip() == expected


def test_the_limit_comes_first_then_stop_words_then_stems():
    found = sumlab.rouge(
        "The well-known cats sat", "known cat", stem=True, stopwords=["the", "well"], max_words=3
    )
    assert found["rouge2"]["f1"] == 1


def test_other_scripts_need_the_unicode_tokenizer():
    text = "λόγος και μέτρο"
    assert sumlab.rouge(text, text, language="el")["rouge2"]["f1"] == 1
    assert sumlab.rouge("我爱猫", "我爱狗", language="zh")["rouge1"]["recall"] == 2 / 3
    with pytest.warns(InputWarning, match="no tokens are left"):
        assert sumlab.rouge(text, text, language="en")["rouge1"]["f1"] == 0


def scored(name, summaries, references):
    gold = [Reference(text) for text in references]
    examples = [sumlab.Example(sumlab.Document(key, []), [], gold) for key in summaries]
    return samples.scores(name, summaries, examples)


def test_an_empty_reference_is_an_error_and_an_empty_candidate_scores_zero():
    with pytest.raises(sumlab.InputError, match="first"):
        Rouge().counts([Case("first", "fox", ["..."]), Case("second", "", ["fox"])])
    assert scored("rouge", {"full": "fox", "empty": ""}, ["fox"])["rouge1_f1"] == 0.5


PIECES = [
    "pays",
    "Dying",
    "die",
    "cats",
    "cat",
    "skies",
    "İs",
    "\u212aing",
    "king",
    "é",
    "...",
    "\n",
]
MIXED = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join)


@given(MIXED, st.lists(MIXED, min_size=1, max_size=3))
def test_the_rouge_score_profile_is_the_packages_own_figure(candidate, references):
    ours = scored("rouge-score", {"d": candidate}, references)
    package = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    for name, score in package.score_multi(references, candidate).items():
        assert [ours[f"{name}_{side}"] for side in ("precision", "recall", "f1")] == list(score)


def test_lines_of_several_stripes_agree_with_the_package():
    rng = random.Random(1)
    package = RougeScorer(["rougeLsum"])
    for _ in range(15):
        candidate, reference = (
            "\n".join(
                " ".join(rng.choices("abcdefgh", k=rng.choice([3, 64, 65, 200]))) for _ in "ab"
            )
            for _ in "ab"
        )
        recall = package.score(reference, candidate)["rougeLsum"].recall
        ours = sumlab.rouge(candidate, reference, sentence_breaks="lines")
        assert ours["rougeL"]["recall"] == recall


def test_a_large_vocabulary_is_numbered_in_order():
    words = [f"w{number}" for number in range(40_000)]
    tokens = Tokenizer().encode([" ".join(words), "\n\n".join(reversed(words)), ""])
    assert tokens.ids.tolist() == [*range(40_000), *reversed(range(40_000))]
    assert tokens.starts.tolist() == [0, 40_000, 80_000, 80_000]


def test_the_core_imports_nothing_heavy():
    code = "import sys, sumlab.text.rouge; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {
        "torch",
        "sklearn",
        "pandas",
        "pyarrow",
        "nltk",
        "gensim",
        "snakemake",
        "requests",
    } & set(loaded)
