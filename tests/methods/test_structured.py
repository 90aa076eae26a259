"""The structured summary, on a model-written paper from another field than the model's own."""

import json

import numpy as np
import pytest

import sumlab
from sumlab import Document, Example, Link
from sumlab.core.budget import Budget
from sumlab.methods.aspects.choosing import Chooser
from sumlab.methods.aspects.model import PACKAGED, fit_aspects
from sumlab.methods.aspects.outline import is_a_paper, outline
from sumlab.methods.aspects.packaging import TRAINING_SPLITS, aclsum_papers
from sumlab.methods.aspects.readable import leaning, usable
from sumlab.methods.selection import Selector
from sumlab.tables.models import load_model
from sumlab.text.language import language

PROBLEM = "Little is known about why young oaks die in dry summers."
APPROACH = "In this study, we grew 400 seedlings under four levels of shade."
OUTCOME = "We found that light shade reduced mortality by 35%."
PAPER = f"""# Shade and the survival of oaks

## Abstract

{PROBLEM} {APPROACH} {OUTCOME}

## Introduction

Oaks cover much of the southern hills. Foresters plant them every spring. {APPROACH}

## Methods

The pots held two litres of sand. Each was watered on Mondays.

## Discussion

{OUTCOME} Table 2 shows the results of our experiments. Future work should test older trees.
"""


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "oaks.md").write_text(PAPER)
    return tmp_path / "oaks.md"


def with_sections(*headings, size=2):
    sections = [heading for heading in headings for _ in range(size)]
    kinds = ["abstract" if heading == "Abstract" else "body" for heading in sections]
    return Document("d", ["A sentence."] * len(sections), sections=sections, kinds=kinds)


@pytest.mark.parametrize("options", [[], ["--structured"], ["--method", "structured"]])
def test_a_paper_gets_each_aspect_once_under_its_heading(paper, sumlab_command, options):
    expected = f"Problem:\n{PROBLEM}\n\nApproach:\n{APPROACH}\n\nOutcome:\n{OUTCOME}\n"
    assert sumlab_command("summarize", paper, *options) == (0, expected, "")


def test_json_numbers_the_parts_as_read_does(paper, sumlab_command):
    found = json.loads(sumlab_command("summarize", paper, "--json")[1])
    assert found["parts"] == {"problem": [1], "approach": [2], "outcome": [3]}
    assert found["sentences"] == [1, 2, 3]
    assert found["summary"] == f"{PROBLEM}\n{APPROACH}\n{OUTCOME}"


@pytest.mark.parametrize(
    "options", [["--method", "lexrank"], ["--query", "shade"], ["--language", "de"]]
)
def test_it_is_the_default_only_when_nothing_else_is_asked(paper, sumlab_command, options):
    assert "parts" not in json.loads(sumlab_command("summarize", paper, "--json", *options)[1])


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--query", "shade"], "cannot go with --query"), (["--language", "de"], "only English")],
)
def test_what_it_cannot_do_is_refused(paper, sumlab_command, options, message):
    code, _, err = sumlab_command("summarize", paper, "--structured", *options)
    assert code == 2 and message in err


@pytest.mark.parametrize(
    ("budget", "lines"),
    [({"words": 32}, 3), ({"words": 21}, 2), ({"words": 3}, 0), ({"sentences": 1}, 1)],
)
def test_it_keeps_to_the_budget_with_whole_sentences(paper, budget, lines):
    summary = sumlab.summarize(sumlab.read_corpus(paper)[0], "structured", **budget)
    assert len(summary.text.splitlines()) == lines
    assert set(summary.text.splitlines()) <= {PROBLEM, APPROACH, OUTCOME}


def test_a_long_sentence_gives_way_so_that_each_aspect_has_one():
    sentences = [
        "Young oaks die in dry summers for reasons that nobody has studied.",
        "Young oaks often die early.",
        "We grew seedlings under shade.",
        "Mortality fell by a third.",
    ]
    chances = np.array([[0.9, 0, 0], [0.5, 0, 0], [0, 0.8, 0], [0, 0, 0.8]])
    chooser = Chooser(sentences, np.zeros(4), chances, language("en"))
    assert [list(part) for part in chooser.choose(Selector(Budget(17)))] == [[1], [2], [3]]


def test_another_section_may_add_to_an_aspect_but_not_restate_it():
    sentences = [
        "Our tagger outperforms a variety of competitive baselines.",
        "We achieve large gains over a wide variety of strong baselines.",
        "Training takes only ten minutes on a laptop.",
    ]
    chooser = Chooser(
        sentences, np.array([0, 2, 2]), np.array([[0.9], [0.8], [0.7]]), language("en")
    )
    assert [list(part) for part in chooser.choose(Selector(Budget()))] == [[0, 2]]


@pytest.mark.parametrize(
    ("sentence", "is_usable"),
    [
        ("Mortality fell by a third in the shade (Table 2).", True),
        ("Table 2 shows that mortality fell in the shade.", True),
        ("mRNA levels rose in all of the shaded plants.", True),
        ("We built a table of all the known species. [3]", True),
        ("Table 2 shows the results of our experiments.", False),
        ("The results are summarized in Fig. 3b.", False),
        ("Our main findings are given in Table IV.", False),
        ("The rest of this paper is organized as follows.", False),
        ("Our code is available at https://example.org/oaks.", False),
        ("lowercase=True.", False),
        ("and so the seedlings were moved into the shade.", False),
        ("We propose a model that is based on", False),
        ("We follow the method of earlier work (Doe et al.", False),
        ("Oak 0.31 0.42 0.77 Beech 0.12 0.55 0.61.", False),
        ("Oak trees; Shade; Drought; Seedling survival; Forest ecology.", False),
    ],
)
def test_fragments_and_pointers_are_not_usable(sentence, is_usable):
    assert usable([PROBLEM, APPROACH, sentence]).tolist() == [True, True, is_usable]


def test_a_corpus_without_capitals_is_not_all_fragments():
    assert usable([PROBLEM.lower(), APPROACH.lower()]).all()


def test_sentences_that_lean_on_a_neighbour():
    sentences = ["This fails in winter.", "We face two problems.", "This paper studies oaks."]
    assert leaning(sentences).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("headings", "roles"),
    [
        (
            ["Abstract", "1 Introduction", "1.1 Aims", "2 Data", "3 Conclusions", "Appendix"],
            "aii-c-",
        ),
        (["Abstract", "Background", "Results", "Discussion", "Methods"], "ai-c-"),
        (["", "Oaks", "Pots", "What we saw"], "ai-c"),
    ],
)
def test_a_whole_paper_is_cut_to_the_sections_that_the_model_knows(headings, roles):
    found = outline(with_sections(*headings, size=1))
    assert "".join(found.get(k, "-")[0] for k in range(len(headings))) == roles


def test_a_long_discussion_concludes_at_its_ends():
    found = outline(with_sections("Introduction", "Discussion", size=20))
    assert [k for k in found if found[k] == "conclusion"] == [*range(20, 26), *range(34, 40)]


def test_a_manual_is_no_paper():
    assert not is_a_paper(with_sections("Introduction", "Installing", "Usage"))
    assert is_a_paper(with_sections("Introduction", "Results"))


def test_marked_examples_take_the_place_of_the_packaged_model():
    """These marks are the reverse of ACLSum's."""
    sentences = [PROBLEM, APPROACH, "The covered plants lived much longer."]
    facets = ["outcome", "challenge", "approach"]
    links = [Link("q", (k,), (facet,)) for k, facet in enumerate(facets)]
    train = [Example(Document(str(k), sentences, f"Oaks {k}"), links) for k in range(40)]
    new = Document("new", [*sentences[:2], "The covered plants stood much taller."])
    parts = sumlab.summarize(new, "structured", train=train).parts
    assert parts == {"problem": (1,), "approach": (2,), "outcome": (0,)}


@pytest.mark.slow
def test_the_packaged_model_is_what_the_code_would_train():
    packaged = load_model(PACKAGED)
    trained = fit_aspects(aclsum_papers(*TRAINING_SPLITS), language("en"))
    assert trained.pop("vocabulary") == packaged["vocabulary"]
    for name, array in trained.items():
        np.testing.assert_allclose(packaged[name], array, atol=1e-3)
