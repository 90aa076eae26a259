"""What a sentence claims of a paper, and the verdict on it."""

import json
import shutil

import pytest

import sumlab
from samples import write
from sumlab.citations.entailment_model import model_for
from sumlab.citations.error_rates import RATES, caveat
from sumlab.core.documents import Document
from sumlab.metrics.faithfulness.claims import Claim, claim_of_citance
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.faithfulness.verdicts import judge_claims
from sumlab.text.language import language
from workflows import ROOT

FINDINGS = [
    "Moss keeps flat roofs cool in summer.",
    "The moss survived on 71% of the roofs.",
    "Fertilizer did not speed its growth.",
]
PAPER = Document("p", FINDINGS + [f"Plot {k} was weeded by hand." for k in range(200)])


def judged(text, papers=1, model=None):
    return judge_claims([(Claim(text, papers), PAPER)], "en", model)[0]


@pytest.mark.parametrize(
    ("citance", "marker", "claim"),
    [
        ("Moss cools roofs [12].", "[12]", ("Moss cools roofs.", 1)),
        ("Moss cools roofs (see Li et al., 2020).", "Li et al., 2020", ("Moss cools roofs.", 1)),
        ("Moss cools roofs [3-5, 9].", "", ("Moss cools roofs.", 4)),
        ("Moss cools roofs [1], [2].", "[2]", ("Moss cools roofs.", 2)),
        ("Moss cools roofs.³⁻⁵", "³⁻⁵", ("Moss cools roofs.", 3)),
        ("Moss cools roofs [1], ivy warms walls [2].", "[1]", ("Moss cools roofs", 1)),
        ("Moss cools roofs [1] and ivy warms walls [2].", "[2]", ("ivy warms walls.", 1)),
        ("Moss cools roofs [1], and we grew 40 kinds.", "[1]", ("Moss cools roofs", 1)),
        ("Li (2020) cut and dried moss, but Wu (2021) ate it.", "Li", ("cut and dried moss", 1)),
    ],
)
def test_a_claim_is_its_marks_own_part_without_the_mark(citance, marker, claim):
    assert claim_of_citance(citance, marker, language("en")) == claim


@pytest.mark.parametrize("papers", [0, 1])
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("In summer, flat roofs are kept cool by moss.", "supported"),
        ("On 71% of the roofs, the moss survived.", "supported"),
        ("The moss survived on 95% of the roofs.", "doubtful"),
        ("Moss does not keep flat roofs cool in summer.", "doubtful"),
        ("Fertilizer speeds the growth.", "doubtful"),
        ("Otters avoid noisy harbours in summer.", "no-evidence"),
        ("Otters sing.", "no-evidence"),
        ("The moss won a prize.", "no-evidence"),
    ],
)
def test_verdicts_without_a_model(claim, verdict, papers):
    assert judged(claim, papers).verdict == verdict


def test_one_of_three_papers_need_only_support_a_third():
    claim = "Ivy warms brick walls, moss keeps roofs cool, and ferns clean indoor air."
    assert judged(claim, 3).verdict == "supported"
    assert judged(claim, 3).signs.claim == "moss keeps roofs cool"
    assert judged(claim, 1).verdict != "supported"
    assert judged(claim.replace("moss keeps roofs cool", "otters sing"), 3).verdict == "no-evidence"


def test_a_model_that_finds_a_contradiction_makes_a_claim_doubtful(entailer, tmp_path):
    import torch
    from transformers import AutoModelForSequenceClassification

    def model_that_says(label):
        labels = dict(enumerate(["contradiction", "entailment"]))
        folder = shutil.copytree(entailer, tmp_path / label)
        network = AutoModelForSequenceClassification.from_pretrained(folder, id2label=labels)
        network.classifier.bias.data = torch.tensor([9.0 * (n == label) for n in labels.values()])
        network.save_pretrained(folder)
        return Inference(str(folder))

    claim = "Moss keeps flat roofs hot in summer."
    assert judged(claim, model=model_that_says("contradiction")).verdict == "doubtful"
    assert judged(claim, model=model_that_says("entailment")).score > judged(claim).score > 0.5


def test_without_a_model_at_hand_nothing_is_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(Inference, "network", property(lambda _: pytest.fail("it would download")))
    with pytest.warns(UserWarning, match="no model is at hand"):
        assert model_for(None, "en") is None
    with pytest.warns(UserWarning, match="does not know the language 'de'"):
        assert model_for("entailment", "de") is None
    monkeypatch.setattr("sumlab.core.hub.find_spec", lambda _: None)
    with pytest.warns(UserWarning, match="needs torch"):
        assert model_for("entailment", "en") is None
    with pytest.raises(sumlab.InputError, match="gives no verdict"):
        model_for("chrf", "en")


@pytest.mark.parametrize(("command", "kind"), [("link", "citation"), ("check", "summary")])
def test_link_and_check_give_verdicts_with_error_rates(command, kind, tmp_path, sumlab_command):
    claims = "Moss keeps roofs cool.\nThe moss survived on 95% of the roofs.\nOtters sing."
    files = write(tmp_path / "p.txt", " ".join(FINDINGS)), write(tmp_path / "c.txt", claims)
    _, out, err = sumlab_command(command, *files, "--json", "--html", tmp_path / "page.html")
    items = json.loads(out)["citances" if command == "link" else "sentences"]
    assert [item["verdict"] for item in items] == ["supported", "doubtful", "no-evidence"]
    terminal, page = sumlab_command(command, *files)[1], (tmp_path / "page.html").read_text()
    assert "verdict: doubtful" in terminal and ">doubtful<" in page
    rates = caveat(kind, False, "en").partition("verdicts passed")[2]
    assert rates and all(rates in shown for shown in (err, terminal, page))


def test_the_manual_has_the_rates_that_the_commands_state():
    manual = (ROOT / "docs/citations.md").read_text()
    assert all(f"| {missed}% | {alarms}% |" in manual for missed, alarms in RATES.values())


@pytest.mark.parametrize(
    "call",
    [
        lambda: sumlab.check("Moss grows.", "It grows.", "entailment"),
        lambda: sumlab.compare({"a": ["Moss."]}, ["Moss grows."], metrics=["bertscore"]),
        lambda: sumlab.summarize("Moss grows.", "generate", model="lab/model"),
    ],
)
def test_what_cannot_do_without_torch_says_how_to_install_it(call, monkeypatch):
    monkeypatch.setattr("sumlab.core.hub.find_spec", lambda _: None)
    with pytest.raises(sumlab.InputError, match=r"needs torch: .*pip install"):
        call()
