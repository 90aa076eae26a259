"""No line of a paragraph is lost, and what stands beside the prose is kept as an aside.

Every input is model-written.
"""

import json
import random

import pytest

import samples
import sumlab
from samples import write

TITLE = "Why dams fail"
TOP = [(17, TITLE), (12, "Abstract"), (10, "We study floods."), (12, "Introduction")]
ABOVE = [
    "The crews walked along the bank of the river all day",
    "and they wrote down what they had seen there, with",
]
BELOW = [
    "and then they went back to the town in the evening,",
    "where they slept.",
]


def document(folder, name, content):
    path = write(folder / name, "")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (example,) = sumlab.read_corpus(path)
    return example.document


def column(*texts, x=50, y=660):
    """Each is a line, a (size, line), or a list of the cells of a line."""
    drawn = []
    for k, text in enumerate(texts):
        size, cells = text if isinstance(text, tuple) else (10, text)
        cells = cells if isinstance(cells, list) else [cells]
        step = 215 / max(len(cells) - 1, 1)
        drawn += [(size, cell, x + step * at, y - 12 * k) for at, cell in enumerate(cells)]
    return drawn


def body_of(folder, *pages):
    return " ".join(document(folder, "p.pdf", samples.pdf(pages)).sentences[2:])


ODD_LINES = {
    "stretched citations": (["[Roe,", "2001;", "Doe,", "2004].", "No"], "[Roe, 2001; Doe, 2004]. No"),
    "stretched figures": (["12.5,", "13.5,", "14.5,", "15.5,"], "12.5, 13.5, 14.5, 15.5,"),
    "bold": ("*{Northern River Board And Its Dam Safety Office}", "Northern River Board And Its Dam Safety Office"),
    "small type": ((8.5, "THE NORTHERN RIVER BOARD AND ITS DAM OFFICE"), "THE NORTHERN RIVER BOARD AND ITS DAM OFFICE"),
    "like a caption": ("*{Table 2. The Board Had Drawn It Up For Them All}", "Table 2. The Board Had Drawn It Up For Them All"),
    "like a heading": ("*{3.5 Million Tons Of Mud From The Northern Dam}", "3.5 Million Tons Of Mud From The Northern Dam"),
}  # fmt: skip


@pytest.mark.parametrize("name", ODD_LINES)
def test_a_line_within_a_paragraph_stays_whatever_it_looks_like(name, tmp_path):
    drawn, text = ODD_LINES[name]
    found = body_of(tmp_path, TOP + column(*ABOVE, drawn, *BELOW))
    assert found == " ".join([*ABOVE, text, *BELOW])


@pytest.mark.parametrize("seed", range(5))
def test_any_mix_of_odd_lines_stays(seed, tmp_path):
    odd = random.Random(seed).choices(list(ODD_LINES.values()), k=6)
    lines = [line for drawn, _ in odd for line in (drawn, *ABOVE)]
    texts = [line for _, text in odd for line in (text, *ABOVE)]
    found = body_of(tmp_path, TOP + column(*ABOVE, *lines, *BELOW))
    assert found == " ".join([*ABOVE, *texts, *BELOW])


def test_an_odd_line_stays_at_the_foot_and_the_top_of_a_page(tmp_path):
    drawn, text = ODD_LINES["stretched citations"]
    found = body_of(tmp_path, TOP + column(*ABOVE, drawn), column(drawn, *BELOW))
    assert found == " ".join([*ABOVE, text, text, *BELOW])


@pytest.mark.parametrize(
    "line",
    [
        "Funding: none of it came from the board of the dam,",
        "*{Neither} DNA nor any bone was found in the deep mud,",
    ],
)
def test_a_sentence_within_a_paragraph_is_no_note_and_has_no_heading(line, tmp_path):
    above = [ABOVE[0], "and they wrote down what they had seen at the dam."]
    found = body_of(tmp_path, TOP + column(*above, line, *BELOW))
    assert found == " ".join([*above, line.replace("*{Neither}", "Neither"), *BELOW])


def test_a_table_that_fills_the_other_column_takes_no_line_with_it(tmp_path):
    rows = column(*([f"Site{k}", f"{k}.5", f"{k}.7"] for k in range(8)), x=320)
    lines = [ABOVE[0]] * 6 + BELOW
    found = document(tmp_path, "p.pdf", samples.pdf([TOP + column(*lines) + rows]))
    assert found.sentences[2:] == [" ".join(lines)]
    assert ("row", "Site3 | 3.5 | 3.7") in found.asides


def test_bold_authors_do_not_end_the_bibliography(tmp_path):
    entry = ["*{Roe A, Doe BC. 1999.} Thin Ice. Lake Letters 4:1-9."]
    bold = ["*{Poe A, Moe BC, Loe D, Noe EF.}", "*{2008.} Snow Depth. Lake Letters 9:2-8."]
    first = [
        *TOP,
        *column("The dam broke in the night, as we all saw."),
        (12, "References", 50, 630),
    ]
    pages = [first + column(*entry * 3, y=610), column(*bold, *entry * 3)]
    assert body_of(tmp_path, *pages) == "The dam broke in the night, as we all saw."


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ([(18, "Research Article"), (18, f"*{{{TITLE}}}"), (12, "Ann B. Roe, Bo Doe, and Eva Poe")], TITLE),
        ([(18, "ORIGINAL PAPER"), (18, TITLE), (18, "Ann B. Roe and Bo Doe")], TITLE),
        ([(18, "Summarizing flood reports"), (12, "Ann B. Roe and Bo Doe")], "Summarizing flood reports"),
        ([(18, "Toilet paper in rivers"), (12, "Ann Roe")], "Toilet paper in rivers"),
        ([(18, "Ice, Snow, and Rain"), (12, "Ann Roe")], "Ice, Snow, and Rain"),
    ],
)  # fmt: skip
def test_the_title_is_neither_the_kind_of_article_nor_the_authors(top, title, tmp_path):
    pages = [top + TOP[1:] + column(*ABOVE, *BELOW, y=600)]
    assert document(tmp_path, "p.pdf", samples.pdf(pages)).title == title


@pytest.mark.parametrize("large", ["e = argmax Pr(e) Pr(f|e)", "Nobody had seen it coming"])
@pytest.mark.parametrize(
    "above",
    [TOP[1:3], [(12, "1 Introduction"), ABOVE[0]], ABOVE * 3],
    ids=["abstract", "introduction", "no heading"],
)
def test_larger_type_within_the_text_is_not_the_title(above, large, tmp_path):
    pages = [TOP[:1] + column(*above, "", (20, large), "", *ABOVE, *BELOW)]
    assert document(tmp_path, "p.pdf", samples.pdf(pages)).title == TITLE


def test_a_notice_above_the_title_is_not_yet_the_text(tmp_path):
    top = [(12, "Northern River Board"), *((10, line) for line in ABOVE)]
    pages = [top + TOP + column(*ABOVE, *BELOW, y=600)]
    assert document(tmp_path, "p.pdf", samples.pdf(pages)).title == TITLE


def test_a_raised_mark_goes_though_no_space_follows_it(tmp_path):
    line = "Ice is thinning.^{4}Many rivers freeze late.^{2 4}In May it melts."
    found = body_of(tmp_path, TOP + column(line))
    assert found == "Ice is thinning. Many rivers freeze late. In May it melts."


def test_numbers_on_the_line_go_only_from_a_paper_that_cites_in_that_way(tmp_path):
    cited = "Abstract\nIce is thinning.12 Rivers freeze.3,4 Snow melts.5 Birds come."
    assert document(tmp_path, "a.txt", cited).sentences[:2] == [
        "Ice is thinning.",
        "Rivers freeze.",
    ]
    once = "Abstract\nIt breaks article.12 The court agreed."
    assert document(tmp_path, "b.txt", once).sentences[0] == "It breaks article.12"


def bitmap_pdf(lines):
    """As dvips wrote them: each font is a set of pictures in pixels, and has a size of 1 pixel."""
    fonts, shown = {}, ""
    for k, (size, text) in enumerate(lines):
        fonts[size] = fonts.get(size, set()) | set(text.replace(" ", ""))
        # A kern after each p, which is far less than a space.
        codes = "".join(
            f"{-3300 * size}" if c == " " else f"<{ord(c):02x}>{-280 * size * (c == 'p')} "
            for c in text
        )
        shown += f"BT /F{size} 1 Tf .1 0 0 .1 50 {760 - 20 * k} Tm [{codes}] TJ ET\n"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>", "", shown]
    resources = ""
    for size, characters in fonts.items():
        width, names, pictures = 5 * size, "", ""
        for character in sorted(characters):
            height = round(size * (4.4 if character in "acegmnopqrsuvwxyz" else 6.9))
            objects.append(f"{width} 0 0 0 {width} {height} d1 0 0 {width} {height} re f\n")
            names += f"{ord(character)}/c{ord(character)} "
            pictures += f"/c{ord(character)} {len(objects)} 0 R"
        resources += (
            f"/F{size}<</Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 0 0]/FirstChar 0"
            f"/LastChar 127/Widths[{f'{width} ' * 128}]/Encoding<</Differences[{names}]>>/CharProcs<<{pictures}>>>>"
        )
    objects[2] = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<<{resources}>>>>>>"  # fmt: skip
    objects[3:] = [f"<</Length {len(text)}>>stream\n{text}endstream" for text in objects[3:]]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_bitmap_fonts_give_whole_words_ligatures_and_the_title(tmp_path):
    lines = [(17, TITLE), (12, "Abstract"), (10, "In this paper we \x0cnd an e\x0ecient open dam.")]
    found = document(tmp_path, "p.pdf", bitmap_pdf(lines))
    assert found.sentences == [TITLE, "In this paper we find an efficient open dam."]


def test_bitmap_fonts_that_do_not_name_their_letters_are_refused(tmp_path):
    with pytest.raises(sumlab.InputError, match="fonts do not say which letters they draw"):
        document(tmp_path, "p.pdf", bitmap_pdf([(10, "!#$ %&# '*+$ ,-#! /01 2#$% 345& 6#7")]))


PROSE = "The river dam failed after three days of heavy rain in the hills, and the water reached the town."
WITHIN = {
    "code.nxml": ("<article><front/><body><p>We set <code>x=2</code> at the<break/>dam.</p></body></article>", ["We set x=2 at the dam."]),
    "terms.nxml": ("<article><front/><body><def-list><def-item><term>Thaw</term><def><p>Ice goes.</p></def></def-item></def-list></body></article>", ["Thaw: Ice goes."]),
    "names.nxml": ("<article><front/><body><p>As <xref>Roe<sup>3</sup></xref> saw, it broke.</p></body></article>", ["As Roe saw, it broke."]),
    "scripts.tei.xml": ('<TEI><body><p>It held 10<hi rend="superscript">6</hi> tons<note>See the map.</note> of<lb/>mud.</p><list><item>No dam held.</item></list></body></TEI>', ["It held 10⁶ tons of mud.", "No dam held."]),
    "inline.html": (f"<p>{PROSE}<p>It was <nobr>not</nobr> the <x-term>old</x-term> dam, as <button>Roe</button> saw.", [PROSE, "It was not the old dam, as Roe saw."]),
    "link.html": (f"<p>{PROSE}<p>It shut the <a href=x>Ca<sup>2+</sup> channel</a> at <del>6</del> 7 sites.", [PROSE, "It shut the Ca²⁺ channel at 7 sites."]),
    "list.html": (f"<div><p>{PROSE}</p><ul><li>No deaths<li>Two farms lost</ul></div>", [PROSE, "No deaths", "Two farms lost"]),
    "formula.html": (f"<p>{PROSE}<p>The flow is<math display=block><mi>q</mi></math>at the dam.", [PROSE, "The flow is", "at the dam."]),
    "wrapped.txt": ("Abstract\nThe water reached the lower town on\n12 March at Oslo and\nBergen, as the crews wrote in their\nresults\nA and B.", ["The water reached the lower town on 12 March at Oslo and Bergen, as the crews wrote in their results A and B."]),
    "pages.txt": ("Abstract\nA.\nB.\nIt took\n12\ndays.\nC.\nD.\n1\fE.\n2\fF.\n3", ["A.", "B.", "It took 12 days.", "C.", "D.", "E.", "F."]),
}  # fmt: skip


@pytest.mark.parametrize("name", WITHIN)
def test_other_formats_keep_all_of_a_paragraph(name, tmp_path):
    content, expected = WITHIN[name]
    assert document(tmp_path, name, content).sentences == expected


def spans(text, *parts):
    return json.dumps([{"start": text.index(p), "end": text.index(p) + len(p)} for p in parts])


def test_the_second_version_of_s2orc(tmp_path):
    text = "Results\nThe dam broke. Crews came.\nAll left."
    annotations = {
        "section_header": spans(text, "Results"),
        "paragraph": spans(text, "The dam broke. Crews came.", "All left."),
        "bib_ref": None,
    }
    record = {"title": TITLE, "body": {"text": text, "annotations": annotations}}
    lines = [json.dumps({"corpusid": number} | record) for number in (7, 8)]
    first, second = sumlab.read_corpus(write(tmp_path / "s2orc.jsonl", "\n".join(lines)))
    assert (first.document.id, second.document.id) == ("7", "8")
    assert first.document.sentences == [TITLE, "The dam broke.", "Crews came.", "All left."]
    assert first.document.sections == ["", "Results", "Results", "Results"]


HEADING, CAPTION, ROW = "Spring floods", "Table 1: Rain by month.", "May | 83.8 | 12"
TABLE = "<table><tr><td>May</td><td>83.8</td><td>12</td></tr></table>"
WITH_ASIDES = {
    "p.pdf": samples.pdf([[(12, f"2 {HEADING}", 50, 700), *column(PROSE[:51], PROSE[52:]), *column(CAPTION, y=620), *column(["May", "83.8", "12"], y=590)]]),
    "p.nxml": f"<article><front/><body><sec><title>A</title><sec><title>{HEADING}</title><p>{PROSE}</p><table-wrap><label>Table 1:</label><caption><p>Rain by month.</p></caption>{TABLE}</table-wrap></sec></sec></body></article>",
    "p.tei.xml": f"<TEI><body><div><head>{HEADING}</head><p>{PROSE}</p></div><figure><head>Table 1:</head><figDesc>Rain by month.</figDesc><table><row><cell>May</cell><cell>83.8</cell><cell>12</cell></row></table></figure></body></TEI>",
    "p.html": f"<h2>{HEADING}</h2><p>{PROSE}</p><figure><figcaption>{CAPTION}</figcaption>{TABLE}</figure>",
    "p.md": f"## {HEADING}\n\n{PROSE}\n\n| Month | Rain | Days |\n|-|-|-|\n| May | 83.8 | 12 |\n\n<figure><figcaption>{CAPTION}</figcaption></figure>",
    "p.json": json.dumps({"body_text": [{"section": HEADING, "text": PROSE}], "ref_entries": {"T": {"text": CAPTION, "content": TABLE}}}),
}  # fmt: skip


@pytest.mark.parametrize("name", WITH_ASIDES)
def test_headings_captions_and_rows_are_asides_and_no_sentences(name, tmp_path):
    found = document(tmp_path, name, WITH_ASIDES[name])
    assert found.sentences == [PROSE]
    asides = {(kind, text.removeprefix("2 ")) for kind, text in found.asides}
    assert {("heading", HEADING), ("caption", CAPTION), ("row", ROW)} <= asides
