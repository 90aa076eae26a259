"""WiCE and Citation-Integrity, as corpora and as ratings."""

import pytest

import samples
import sumlab
from sumlab.corpora.citation_integrity import CitationIntegrity
from sumlab.judgments.sources import judgments_named

pytestmark = pytest.mark.filterwarnings("ignore:.*published figures may not compare")


def test_wices_evidence_stays_on_its_sentences_when_a_blank_one_goes(tmp_path):
    examples = samples.read("wice", samples.write_wice(tmp_path), is_own_copy=True).examples
    whole, _, unsupported = (example for example in examples if example.split == "test")
    (link,) = whole.links
    assert whole.document.text(link.sentences) == "The dam broke.\nCrews came.\nCrews came fast."
    assert not unsupported.links
    assert sumlab.link(whole.document, "cover")[0].sentences == (1, 2)


def test_citation_integrity_has_verdicts_and_marks_but_no_evidence(tmp_path):
    claims = list(CitationIntegrity().claims(samples.write_citation_integrity(tmp_path), "test"))
    assert [(each.claim, each.verdict) for each in claims[:3]] == [
        ("Dams break [1], and rain falls [3].", "supported"),
        ("Dams hold.[1, 2]", "doubtful"),
        ("Otters sing [1].", "no-evidence"),
    ]
    assert not any(each.evidence for each in claims)
    rows = [row for _, row in CitationIntegrity().ratings(tmp_path) if row["split"] == "test"]
    assert [row["supported"] for row in rows] == [1, 0, 0]
    assert rows[1]["summary"] == "Dams hold." and len({row["group"] for row in rows}) == 1


def test_other_files_than_the_pinned_ones_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("SUMLAB_MIRROR", str(samples.write_wice(tmp_path)))
    with pytest.raises(sumlab.InputError, match="its files differ from those of wice"):
        judgments_named("wice")


@pytest.mark.parametrize(
    ("name", "count", "supported"),
    [("wice", 358, 111), ("citation-integrity", 606, 386), ("summedits", 3695, 1279)],
)
def test_the_real_ratings_are_the_test_split(name, count, supported, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SUMLAB_MIRROR", str(shared / "data"))
    ratings = [
        [*each.numbers.values()]
        for each in judgments_named(name)[0]
        if each.record["split"] == "test"
    ]
    assert (len(ratings), ratings.count([1])) == (count, supported)
