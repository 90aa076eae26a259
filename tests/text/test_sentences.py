import pytest
from benchmarks.splitting import boundary_f1, gum_paragraphs
from hypothesis import given
from hypothesis import strategies as st

from samples import write
from sumlab.text.sentences import split_sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (
            "en",
            "Sales fell -- a usual dip.|Loans grew.|Rates held.|Banks were calm -- for now.|Rents rose.",
        ),
        (
            "en",
            "The mill opened in the '90s.|It made paper.|Sales fell.|The owners' sons sold it.|It closed.",
        ),
        (
            "en",
            "the dam broke .|mr. doe said `` it was fast . ''|was it ?|rain fell in the u.s. on monday .",
        ),
        ("en", "Several trials agree.[101, 102, 103, 104, 105, 106, 107, 108, 109, 110]"),
        ("en", "it rose to 31 . 8 million in 2015 .|8 people left ."),
        ("en", "It works.[1]|So does this.[2, 3]|Good."),
        ("en", "Roe et al. [2011] measured lake ice."),
        ("en", "See Fig. 3 and Eq. (2), e.g. Sec. 4.|It is written in C.|We add x to y.|Done."),
        *(
            ("en", f"{marker} The dam broke.|Crews came.|The town flooded.")
            for marker in ("(1)", "•", "(A)", "2)", "(iv)", "▪")
        ),
        ("en", "We saw this.|(a) The dam broke.|Crews came.|(b) It fell.|All left."),
        ("en", f"It broke (as we feared.|{'Crews came in the night.|' * 14}They left (at dawn)."),
        ("en", "It held for p < 0.1.|Crews came.|It fell for p > 0.2."),
        (
            "en",
            "The gel ran for 2 hr.|Bands were cut.|They boiled for 5 min.|PCR products were dried.",
        ),
        ("en", "We measured CO.|Levels fell.|We used vitamin D.|Growth rose by 3 mm.|Costs fell."),
        ("en", "It broke in May.|Crews didn't.|Ann fell ill.|Bo told me.|Rain fell."),
        ("en", "We thank John F. Kennedy and J. Doe for E. coli from MR. Roe."),
        ("en", "It is written in C.|Accuracy rises.|We rank set-up B.|Performance falls."),
        ("en", "We coded it in R.|Sales fell.|Let n = N.|Crews came from A to B.|They left."),
        ("en", "We thank J. Lawrence, A. Clement and B. Fleming, and a map by J. A McGuire."),
        ("en", "See Fig.3 Right, version 2.1 Beta and vol.12 Rivers."),
        ("de", "Am 1. Spieltag der 2. Bundesliga regnete es.|Das Spiel fiel aus."),
        ("de", "Im 19. und 20. Jahrhundert wuchs sie.|Er zählte bis 12.|Dann ging er."),
        ("en", 'He said "It broke."|"Then it rained."'),
        ("ar", "انهار السد، ووصلت الفرق بسرعة.|غمرت المياه البلدة."),
        ("bn", "বাঁধ ভেঙে গেছে।|দল দ্রুত এসেছে।|বৃষ্টি হয়েছে।"),
        ("de", "»Wir bauen neu.«|Am 3. Mai beginnt die Arbeit."),
        ("de", "Siehe d)h. das und d.h. dies."),
        ("no", "Det var bl.a. kaldt.|Han kom 17. mai.|Slutt."),
    ],
)
def test_sentences(language, marked):
    assert split_sentences(marked.replace("|", " "), language) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The council met on Tuesday with the mayor of\nOslo to discuss it.", 1),
        (
            "After a long week of heavy rain in the hills the river flooded\nNorth Street and the old market.",
            1,
        ),
        ("Dam breaks after a week of rain\nCrews came.", 2),
        ("Dam fails\nCrews respond", 2),
    ],
)
def test_a_line_that_breaks_before_a_capital_is_joined_only_if_it_was_wrapped(text, count):
    assert len(split_sentences(text)) == count


def test_a_text_without_a_full_stop_is_not_cut_and_gets_a_warning(tmp_path, sumlab_command):
    text = "lattice " * 112_500
    assert split_sentences(text) == [text.strip()]
    assert (
        "without a sentence's end"
        in sumlab_command("summarize", write(tmp_path / "a.txt", text))[2]
    )


@given(
    st.lists(
        st.sampled_from([*".?!\"'()[]«»。\n  ", "A", "b", "et al", "12", "Æ", "😀", "坝", " . "])
    ).map("".join),
    st.sampled_from(["en", "de", "zh", "ar", "no", "und", "xx"]),
)
def test_splitting_keeps_every_character(text, language):
    assert "".join("".join(split_sentences(text, language)).split()) == "".join(text.split())


@pytest.mark.parametrize("marks", [("12", "3,4", "5–7"), ("¹²", "³,⁴", "⁵⁻⁷")])
def test_the_numbers_of_citations_end_their_sentence_and_stay(marks):
    marked = "Lake ice is thinning.{}|Rivers freeze later.{}|Snow melts sooner.{}|It is 10⁶ km²."
    sentences = marked.format(*marks).split("|")
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_notes_mark_at_the_end_of_a_paragraph_is_no_sentence():
    assert split_sentences("We date it. ¹⁴C decays. ¹¹") == ["We date it.", "¹⁴C decays. ¹¹"]


@given(
    st.lists(
        st.sampled_from(
            ["(1)", "•", "2)", "ice.12", "hr.", "5", "CO.", "D.", "am", "1.", "Dam", "(", "<"]
        )
    )
)
def test_splitting_loses_no_word_of_scholarly_text(pieces):
    for language in ("en", "de"):
        found = " ".join(split_sentences(" ".join(pieces), language)).split()
        assert found == pieces


def test_gums_boundaries(shared):
    assert boundary_f1(gum_paragraphs(shared / "data/gum"), split_sentences) >= 0.97


def test_a_lists_number_stays_with_its_item():
    assert split_sentences("1. Take the data. 2. Fit a model. It had 12. Then stop.") == [
        "1. Take the data.",
        "2. Fit a model.",
        "It had 12.",
        "Then stop.",
    ]
