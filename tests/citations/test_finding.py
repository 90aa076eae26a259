"""From a folder of papers to a paper's citances: the command, the API and a study's corpus."""

import json
import shutil

import pytest

import sumlab
from samples import write
from workflows import ROOT

EXAMPLES = ROOT / "examples/citances"
CITANCES = [
    ("heat-islands", "White paint, trees and planted roofs all help [1-3]."),
    ("heat-islands", "Mats of moss lower a roof's peak temperature by 14 °C [2]."),
    ("heat-islands", "They also recover within days from a long drought [2], which few street trees do [3]."),
    ("old-buildings", "Lindqvist et al. (2019) found that a wet moss mat weighs only a fifth as much as a sedum roof."),
    ("old-buildings", "Such mats can be damaged by gulls (Lindqvist et al., 2019; Moreau and Sato, 2021)."),
    ("storm-water", "Even a thin mat of moss holds back over a third of the rain.²"),
]  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    """It holds the cited paper too, and a damaged file."""
    papers = shutil.copytree(EXAMPLES / "citing", tmp_path / "papers")
    shutil.copy(EXAMPLES / "paper.md", papers)
    (papers / "damaged.pdf").write_bytes(b"%PDF-1.4 and no more")
    write(papers / "notes.md", "# Notes\n\nMoss is green [1].")
    return papers


def test_link_names_each_file_that_gives_nothing_and_goes_on(folder, sumlab_command):
    shutil.copy(folder / "storm-water.xml", folder / "twice.xml")
    write(folder / "draft.docx", "")
    code, out, err = sumlab_command("link", folder / "paper.md", folder, "--json")
    citances = json.loads(out)["citances"]
    assert code == 0 and [(each["paper"], each["citance"]) for each in citances] == CITANCES
    assert [each["id"] for each in citances] == list("123456")
    assert any("38% of the rain" in each["text"] for each in citances[-1]["sentences"])
    for said in (
        "damaged.pdf: a broken or locked PDF",
        "draft.docx: this format is not read",
        "gutters.md: does not cite the paper",
        "notes.md: found no bibliography",
        "twice.xml: is a copy of storm-water.xml",
    ):
        assert said in err
    assert "paper.md" not in err


def test_the_api_gives_what_the_command_does(sumlab_command):
    files = EXAMPLES / "paper.md", EXAMPLES / "citing/old-buildings.txt"
    printed = json.loads(sumlab_command("link", *files, "--json")[1])["citances"]
    assert sumlab.citances(*map(str, files)) == printed and len(printed) == 2
    with pytest.raises(sumlab.InputError, match="citing: expected the path of a file"):
        sumlab.citances(files[0], [3])


def test_no_citance_at_all_is_an_error_with_the_title_that_was_sought(folder, sumlab_command):
    code, _, err = sumlab_command("link", folder / "paper.md", folder / "gutters.md")
    assert code == 2 and "no other paper cites it under its title 'Moss mats keep" in err


def test_the_page_never_replaces_a_citing_paper(folder, sumlab_command):
    page = write(folder / "other.html", "<p>A paper.</p>")
    code, _, err = sumlab_command("link", folder / "paper.md", folder, "--html", page)
    assert code == 2 and "would overwrite" in err and page.read_text() == "<p>A paper.</p>"


def test_a_corpus_finds_each_papers_citances_in_the_others(folder):
    with pytest.warns(UserWarning) as warned:
        examples = sumlab.read_corpus(folder, citances="find")
    found = {
        each.document.id: [(query.citing_id, query.text) for query in each.document.queries]
        for each in examples
    }
    assert found.pop("paper") == CITANCES and len(found) == 5 and not any(found.values())
    said = "\n".join(str(each.message) for each in warned)
    assert "damaged.pdf: dropped: a broken or locked PDF" in said
    assert "could not be read, and are left out: damaged.pdf" in said
    assert "notes.md, its citations: dropped: found no bibliography" in said


def test_a_corpus_whose_papers_do_not_cite_each_other_is_refused():
    with pytest.raises(sumlab.InputError, match="none of its 4 papers cites another"):
        sumlab.read_corpus(EXAMPLES / "citing", citances="find")
