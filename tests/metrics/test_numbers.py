"""A number with its sign, comparison and unit is one fact. Every input is model-written."""

import math
import random

import pytest

import sumlab
from sumlab.metrics.faithfulness.evidence import index_of
from sumlab.metrics.faithfulness.quantities import quantities
from sumlab.metrics.faithfulness.verdicts import WEIGHTS

SAME = [
    ("1200", "1,200"), ("1 200", "1,200"), ("1.2 million", "1,200,000"), ("$5m", "5 million dollars"),
    ("4.2%", "4.2 percent"), ("4.2 %", "+4.2%"), ("-4.2%", "−4.2 per cent"), ("minus 3", "-3"),
    ("< 5 mg", "less than 5 milligrams"), ("≥5", "at least 5"), ("5 or more", ">= 5"), ("£5", "5 pounds"),
    ("USD 5", "$ 5"), ("5 €", "EUR 5"), (".50", "0.5"), ("½", "0.5"), ("1/2", "½"), ("2 1/2", "2.5"),
    ("forty", "40"), ("twenty-five", "25"), ("two hundred and six", "206"), ("a million", "10⁶"),
    ("1.2 × 10⁻³", "1.2e-3"), ("5 ml", "5mL"), ("5 µg", "5 micrograms"), ("5 km²", "5 square kilometres"),
    ("60 mph", "60 miles per hour"), ("5 mg kg⁻¹", "5 mg/kg"), ("37 °C", "37 degrees Celsius"),
    ("5-10 mg", "5–10 mg"), ("3rd", "3"), ("1,20,000", "120,000"), ("5 ± 2", "5 +/- 2"),
    ("$ 10 , 000", "$10,000"), ("31 . 8 million", "31.8 million"), ("ten - year", "10-year"),
    ("300 euros a hectare", "300 euros per hectare"), ("5 km a minute", "5 km/min"),
]  # fmt: skip
# The summary says less than the source, or rounds and says so.
IMPLIED = [
    ("83.8", "83.8%"), ("about 84%", "83.8%"), ("more than 1,000", "1,024"), ("5 mg", "5 mg a day"),
    ("100", "about 100"), ("71%", "71 to 84%"), ("5 million", "5 to 10 million"), ("$10", "$5-10"),
]  # fmt: skip
DIFFERENT = [
    ("-4.2%", "+4.2%"), ("−4.2", "4.2"), ("< 5 mg", "> 5 mg"), ("< 5 mg", "5 mg"), ("≤ 5", "< 5"),
    ("over 5", "under 5"), ("more than 5", "fewer than 5"), ("at least 5", "at most 5"), ("$5", "£5"),
    ("5 euros", "5 dollars"), ("A$5", "US$5"), ("¥5", "₹5"), ("-$5", "$5"), ("83.8", "84.8"), ("83.8", "8.83"),
    ("900", "1,200"), ("1.200", "1,200"), ("5 mg", "5 g"), ("5 mW", "5 MW"), ("5 mg/kg", "5 mg"),
    ("5 km", "5 miles"), ("5 days", "5 weeks"), ("5 mg a day", "5 mg a week"), ("5 °C", "5 °F"),
    ("5%", "5 percentage points"), ("40%", "40 patients"), ("5 million", "5 billion"), ("10⁶", "106"),
    ("10⁻³", "10³"), ("1/2", "12"), ("1/2", "2/1"), ("√2", "2"), ("±2", "2"), ("5 m²", "5 m³"),
    ("forty", "thirty"), ("5-10 mg", "5-12 mg"), ("84%", "83.8%"), ("about 90%", "83.8%"), ("5 GB", "5 MB"),
]  # fmt: skip


def checked(claimed, stated, language="en"):
    sentence = "In the spring trial of the new river dam the change was {} at the site."
    claim = sentence.format(claimed)
    if " . " in claim:  # it is tokenized
        claim = claim.replace("site.", "site .")
    found = sumlab.check([sentence.format(stated)], claim, language=language)
    (sentence,) = found["sentences"]
    return sentence


@pytest.mark.parametrize(("one", "other"), SAME)
def test_one_fact_in_two_spellings_is_supported(one, other):
    assert checked(one, other)["score"] == checked(other, one)["score"] == 1


@pytest.mark.parametrize(("claimed", "stated"), IMPLIED)
def test_a_summary_may_say_less(claimed, stated):
    assert checked(claimed, stated)["wrong_numbers"] == []


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_another_fact_is_not_supported(one, other):
    for found in (checked(one, other), checked(other, one)):
        assert found["score"] < 0.4 and found["wrong_numbers"]


def test_a_language_has_its_own_separators():
    assert checked("1200,5 mg", "1.200,50 mg", "de")["score"] == 1
    assert checked("1,200", "1200", "de")["wrong_numbers"] == ["1,200"]
    assert checked("5 kg", "5 Kilogramm", "de")["wrong_numbers"] == []
    assert sumlab.check("增长了4.2%。", "增长了-4.2%。", language="zh")["score"] < 0.4


def test_a_wrong_number_by_hand():
    (found,) = sumlab.check("Sales fell 5%.", "Sales fell 6%.")["sentences"]
    # The source has 2 of its 3 tokens, 1 of its 2 bigrams, and not its trigram.
    phrases = (2 / 3 + 1 / 2 + 0) / 3
    weights = WEIGHTS["summary", False]
    log_odds = weights.constant + weights.missing / 3 - weights.phrases * math.log(1.01 - phrases)
    assert found["score"] == pytest.approx(0.4 / (1 + math.exp(-log_odds)), abs=1e-6)
    assert (found["evidence"], found["wrong_numbers"]) == ([0], ["6%"])


@pytest.mark.parametrize(
    ("claim", "wrong"),
    [
        ("The northern group got 10 mg.", ["10 mg"]),
        ("The southern group got 10 mg.", []),
        ("The northern group got 5 mg and the southern one 10 mg.", []),
        ("The northern group lost 7 members.", ["7"]),
        ("One of the groups got 5 mg [3].", []),
    ],
)
def test_a_number_from_elsewhere_in_the_source_is_no_support(claim, wrong):
    source = "The northern group got 5 mg. The southern group got 10 mg. See Figure 7."
    assert sumlab.check(source, claim)["sentences"][0]["wrong_numbers"] == wrong


@pytest.mark.parametrize("seed", range(4))
def test_any_copy_is_supported_and_its_numbers_do_not_overlap(seed):
    pieces = [*"0159-−+±<≥$£%.,/×e^⁶½[]( m", "10", "000", " to ", "five", " million", "mg", "dam"]
    draw = random.Random(seed)
    for _ in range(300):
        text = "Dams " + "".join(draw.choices(pieces, k=draw.randint(1, 12)))
        ends = [end for each in quantities(text, "en") for end in (each.start, each.end)]
        assert ends == sorted(ends), text
        assert index_of((text,), "en").wording_of(text) == (1, (), 0), text
