"""What publishers put in and around a paper's prose. Every input is model-written."""

import json

import pytest
from benchmarks import reading

import samples
import sumlab
from samples import write

TOP = [(17, "Why dams fail"), (12, "Abstract"), (10, "We study floods."), (12, "Introduction")]
START = ["Why dams fail", "We study floods."]
LONG = "The river dam failed after three days of heavy rain in the northern hills, and the water reached the lower town by night."


def document(folder, name, content):
    path = write(folder / name, "")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (example,) = sumlab.read_corpus(path)
    return example.document


def lines(*texts, x=50, y=660):
    return [(10, text, x, y - 12 * k) for k, text in enumerate(texts)]


LEFT = [f"The left column has its line number {k}." for k in range(4)]
RIGHT = [f"The right column has its line number {k}." for k in range(4)]
PDFS = {
    "scripts": (lines("We found 10^{6} cells per km^{2} in H_{2}O, at a risk of 10^{-5}."), ["We found 10⁶ cells per km² in H₂O, at a risk of 10⁻⁵."]),
    "citations": (lines("Ice is thinning.^{12} Rivers^{3,4} freeze later^{5-7}. Birds return."), ["Ice is thinning.", "Rivers freeze later.", "Birds return."]),
    "accents": ([(10, r"We thank M) Tj [-110 (\310) 440] TJ (uller for the map.", 50, 660)], ["We thank Müller for the map."]),
    "hyphens": (lines("The gauge on the bridge was a hand-", "built tool of a very old and well-", "known kind, which we did not formu-", "late."), ["The gauge on the bridge was a hand-built tool of a very old and well-known kind, which we did not formulate."]),
    "formula": ([*lines("The flow of the river is given by"), (10, "q = av", 200, 644), *lines("The dam broke in the night.", y=626)], ["The flow of the river is given by", "The dam broke in the night."]),
    "run-in heading": (lines("The dam broke in the night, as we saw.", "*{Field work} We went there in late May."), ["The dam broke in the night, as we saw.", "We went there in late May."]),
    "line numbers": ([*lines("The dam broke in the night after", "3 days of rain, as the crews saw."), *lines("5", "6", x=30)], ["The dam broke in the night after 3 days of rain, as the crews saw."]),
    "columns, drawn row by row": ([line for pair in zip(lines(*LEFT), lines(*RIGHT, x=300), strict=True) for line in pair], LEFT + RIGHT),
    "caption and table": ([*lines("The dam broke in the night after"), *lines("Table 1: Rain. It is in mm.", y=630), *((10, cell, x, 600) for cell, x in (("May", 50), ("12", 120), ("0.5", 190))), *lines("three days of rain in the hills.", y=570)], ["The dam broke in the night after three days of rain in the hills."]),
    "a section on references": ([*lines("The dam broke."), (12, "References", 50, 630), *lines("We gave each system two of them.", y=610)], ["The dam broke.", "We gave each system two of them."]),
}  # fmt: skip


@pytest.mark.parametrize("rotate", [0, 90])
@pytest.mark.parametrize("name", PDFS)
def test_a_pdf(name, rotate, tmp_path):
    body, expected = PDFS[name]
    assert (
        document(tmp_path, "p.pdf", samples.pdf([TOP + body], rotate)).sentences == START + expected
    )


def test_a_masthead_and_an_abstract_in_small_type(tmp_path):
    top = [
        (20, "Journal of Rivers"),
        (15, "Why dams fail"),
        (8, "a b s t r a c t"),
        (8, "We study floods."),
    ]
    body = [(12, "Introduction"), (10, LONG[:58]), (10, LONG[59:]), (8, "A footnote.")]
    found = document(tmp_path, "p.pdf", samples.pdf([top + body]))
    assert (found.sentences, found.title, found.abstract) == ([*START, LONG], START[0], [1])


def jats(body):
    return f"<article><front><title-group><article-title>{START[0]}</article-title></title-group><abstract><p>{START[1]}</p></abstract></front><body><p>{body}</p></body></article>"


def page(body):
    menu = '<div class="login"><h1>Sign in</h1><ul><li><a href="/a">About</a><li><a href="/s">Submit a paper to us.</a></ul></div>'
    return f'<title>Rivers | Why dams fail</title>{menu}<div><h1>Why dams fail</h1><h2>Abstract</h2><p>We study floods.</p><h2>Introduction</h2>{body}</div><div class="foot"><a href="/f">Send feedback</a></div>'


def annotated():
    text = "Why dams fail\nWe study floods.\nResults\nThe dam broke."
    spans = {
        "title": (0, 13),
        "abstract": (14, 30),
        "sectionheader": (31, 38),
        "paragraph": (39, 53),
    }
    annotations = {kind: json.dumps([{"start": a, "end": b}]) for kind, (a, b) in spans.items()}
    return json.dumps(
        {"corpusid": 7, "content": {"text": text, "annotations": annotations | {"table": None}}}
    )


MARKDOWN = "# Why dams fail\n\n## Abstract\n\nWe study floods.\n\n## Method\n\n"
OTHERS = {
    "marks.nxml": (jats('Ice thins.<sup><xref rid="a">1</xref></sup> It is 10<sup>6</sup> m<sup>2</sup>.<xref rid="b"><sup>2,3</sup></xref> CO<sub>2</sub> rose.'), ["Ice thins.", "It is 10⁶ m².", "CO₂ rose."]),
    "formula.nxml": (jats("It is given by<disp-formula>q</disp-formula>The dam broke."), ["It is given by", "The dam broke."]),
    "foot.xml": (f'<TEI><titleStmt><title>{START[0]}</title></titleStmt><abstract><p>{START[1]}</p></abstract><body><p>Ice thins.<ref type="foot">1</ref> Rivers <ref type="foot">2</ref> freeze.</p></body></TEI>', ["Ice thins.", "Rivers freeze."]),
    "footnote.html": (page('<p>The dam broke.<span class="x_footnote"><sup>1</sup>See the map.</span> It held 10<sup>6</sup> tons.</p>'), ["The dam broke.", "It held 10⁶ tons."]),
    "teaser.html": (page(f"<p>{LONG}</p>" * 9 + f"<article><a href='/b'>Read on: {LONG * 3}</a></article>"), [LONG] * 9),
    "unclosed.html": (page("<p>" + "<font>" * 400 + LONG), [LONG]),
    "back matter.html": (page(f"<p>{LONG}<p>Figure 1. A dam.<h2>Acknowledgments</h2><p>We thank the crews.<h2>References</h2><p>Roe A. Ice. 2001."), [LONG]),
    "tags.md": (MARKDOWN + "We drop <table> and <title> tags. A List<String> has <unk> in it.\n\n<table><tr><td>1</td></tr></table>\n\nIt is 10<sup>6</sup>.", ["We drop <table> and <title> tags.", "A List<String> has <unk> in it.", "It is 10⁶."]),
    "references.md": (MARKDOWN + "### References\n\nWe gave each system two, as Roe (2001) did.\n\n## End\n\nIt worked.", ["We gave each system two, as Roe (2001) did.", "It worked."]),
    "references.txt": ("Why dams fail\nWe study floods.\nReferences\nCrews came.\nThe town flooded.", ["Crews came.", "The town flooded."]),
    "s2orc.json": (annotated(), ["The dam broke."]),
}  # fmt: skip


@pytest.mark.parametrize("name", OTHERS)
def test_other_formats(name, tmp_path):
    content, expected = OTHERS[name]
    assert document(tmp_path, name, content).sentences == START + expected


def test_a_set_of_articles_gives_each(tmp_path):
    path = write(
        tmp_path / "p.xml", f"<pmc-articleset>{jats('One.')}{jats('Two.')}</pmc-articleset>"
    )
    found = [(e.document.id, e.document.sentences[-1]) for e in sumlab.read_corpus(path)]
    assert found == [("p-1", "One."), ("p-2", "Two.")]


def test_read_numbers_the_sentences_and_says_what_it_left_out(tmp_path, sumlab_command):
    small = [(7, LONG, 50, 300 - 9 * k) for k in range(10)]
    path = tmp_path / "p.pdf"
    path.write_bytes(samples.pdf([TOP + lines(*[LONG[:99]] * 14) + small, [], []]))
    _, out, err = sumlab_command("read", path)
    assert out.startswith("Title: Why dams fail\n") and "# Abstract\n   1  We study floods." in out
    assert "% of its running text, such as 'The river" in err and "2 of its 3 pages" in err
    assert json.loads(sumlab_command("read", path, "--json")[1])["sentences"][:2] == START


def test_the_measure_of_reading():
    true = ["A dam, it broke.", "Crews came.", "Rain fell.", "All left."]
    assert reading.whole_and_junk(["A dam it broke [1].", "Crews", "Menu"], true) == (1 / 4, 1 / 3)


def test_publishers_pdfs_and_pages_have_the_sentences_of_their_jats(shared):
    pairs = list(reading.twins(shared / "data/papers"))
    assert len(pairs) == 4
    for path, xml in pairs:
        found, true = reading.sentences(path), reading.sentences(xml)
        whole, junk = reading.whole_and_junk(found, true)
        assert whole >= 0.9 and junk <= 0.1 and found[0] == true[0], path
