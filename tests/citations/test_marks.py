"""The styles of citation, the entries of a bibliography, and the papers that they stand for."""

import json
from pathlib import Path

import pytest

from samples import pdf, write
from sumlab import Document
from sumlab.citations.manuscripts import Manuscript, matching_paper, read_manuscript
from sumlab.reading.citing.matching import TitleIndex
from sumlab.reading.contents import Repairs
from sumlab.reading.papers import read_paper
from sumlab.reading.papers.entries import parsed

WORKS = [
    "Ada Müller and Bo Park. 2019a. Moss on roofs. Roofs.",
    "Ada Müller and Bo Park. 2019b. Moss on walls. Walls.",
    "Bo Park. 2019. Rain in towns. Towns.",
    "Cy van Dijk, Di Ono, and Ed Roy. 2020. Gulls on roofs. Birds.",
]
NUMBERED = "\n".join(f"[{number}] {work}" for number, work in enumerate(WORKS, 1))


def read(tmp_path, text, bibliography):
    paper = f"Abstract\n\nWe study roofs.\n\nIntroduction\n\n{text}\n\nReferences\n\n{bibliography}"
    return read_manuscript(write(tmp_path / "p.txt", paper))


def cited(manuscript):
    return [(each.claim, " ".join(e.key for e in each.entries)) for each in manuscript.citations]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It cools [1, 3]. It is wet [2–4].", [("It cools.", "1 3"), ("It is wet.", "2 3 4")]),
        ("It cools [1]–[3], as in [4, p. 7].", [("It cools, as in.", "1 2 3 4")]),
        ("It cools.[2] Rain falls [3].", [("It cools.", "2"), ("Rain falls.", "3")]),
        ("It lies in [0, 1], like x[2] and the interval [1, 2]. It cools [4].", [("It cools.", "4")]),
        ("It cools.¹⁻³ It is 4 m² of 10³ mats. Gulls⁴ come.", [("It cools.", "1 2 3"), ("Gulls come.", "4")]),
        ("It cools (1, 2). See equation (3). It is wet (4).", [("It cools.", "1 2"), ("It is wet.", "4")]),
        ("It cools [1-3]. A note follows.⁴ Then (4) is one.", [("It cools.", "1 2 3")]),
    ],
)  # fmt: skip
def test_numbered_marks(tmp_path, text, expected):
    assert cited(read(tmp_path, text, NUMBERED)) == expected


@pytest.mark.parametrize(
    ("text", "claim", "keys"),
    [
        ("It cools (Müller and Park, 2019b).", "It cools.", "2"),
        ("It cools (e.g., Muller & Park 2019a, b; Park, 2019).", "It cools.", "1 2 3"),
        ("Following Park (2019), we wait.", "Following, we wait.", "3"),
        ("As van Dijk et al. [2020, p. 3] say, gulls come.", "As say, gulls come.", "4"),
        ("Gulls come (van Dijk, Ono, and Roy 2020; Lee and Park, 2019).", "Gulls come (Lee and Park, 2019).", "4"),
        ("We use Park's gauge (2019) here.", "We use Park's gauge here.", "3"),
    ],
)  # fmt: skip
def test_marks_with_authors_and_years(tmp_path, text, claim, keys):
    manuscript = read(tmp_path, f"It rained in 2019 (Ono, 2020). {text}", "\n".join(WORKS))
    assert cited(manuscript) == [(claim, keys)] and manuscript.problems == []


def test_a_doubtful_mark_gets_a_line_and_loses_nothing(tmp_path):
    manuscript = read(tmp_path, "It cools (Müller and Park, 2019).", "\n".join(WORKS))
    assert cited(manuscript) == [("It cools.", "1 2")]
    assert (
        "'Müller and Park, 2019' fits 2 entries with one author and year" in manuscript.problems[0]
    )
    manuscript = read(tmp_path, "It cools [2, 9].", NUMBERED)
    assert cited(manuscript) == [("It cools.", "2")]
    assert manuscript.problems[0].endswith("[2, 9]: the bibliography has no entry 9")


def test_labels_of_letters(tmp_path):
    bibliography = f"[MP19] {WORKS[0]}\n[DOR+20] {WORKS[3]}"
    assert cited(read(tmp_path, "It [sic] cools [DOR+20, MP19].", bibliography)) == [
        ("It [sic] cools.", "DOR+20 MP19")
    ]


LINKED = {
    "p.nxml": '<article><front/><body><p>It cools.<sup><xref rid="r1">1</xref>–<xref rid="r3">3</xref></sup> '
    'It is in [1, 2]. Gulls come [<xref ref-type="bibr" rid="r4">4</xref>].</p></body><back><ref-list>'
    + "".join(f'<ref id="r{n}"><mixed-citation>{w}</mixed-citation></ref>' for n, w in enumerate(WORKS, 1))
    + "</ref-list></back></article>",
    "p.xml": '<TEI><text><body><p>It cools.<hi rend="superscript"><ref target="#r1">1</ref>-<ref target="#r3">3</ref></hi> '
    'It is in [1, 2]. Gulls come <ref target="#r4">[4]</ref>.</p></body><back><listBibl>'
    + "".join(f'<bibl xml:id="r{n}">{w}</bibl>' for n, w in enumerate(WORKS, 1))
    + "</listBibl></back></text></TEI>",
    "p.md": 'It cools.<sup><a href="#r1">1</a>-<a href="#r3">3</a></sup> It is in [1, 2]. Gulls come<sup><a href="#r4">4</a></sup>.\n\n## References\n\n'
    + "\n".join(f'1. <a id="r{n}"></a>{w}' for n, w in enumerate(WORKS, 1)),
    "p.json": json.dumps({
        "body_text": [{"text": "It cools [1-3]. It is in [1, 2]. Gulls come [4].", "cite_spans": [
            {"start": 9, "end": 14, "ref_id": "r1"}, {"start": 44, "end": 47, "ref_id": "r4"}]}],
        "bib_entries": {f"r{n}": {"raw_text": w} for n, w in enumerate(WORKS, 1)},
    }),
}  # fmt: skip


@pytest.mark.parametrize("name", LINKED)
def test_a_formats_own_links_count_and_stay_out_of_its_sentences(tmp_path, name):
    path = write(tmp_path / name, LINKED[name])
    manuscript = read_manuscript(path)
    found = [(claim, sorted(keys.split())) for claim, keys in cited(manuscript)]
    assert found == [("It cools.", ["1", "2", "3"]), ("Gulls come.", ["4"])]
    assert manuscript.document == read_paper(path, path.read_bytes(), Repairs(), "en")
    assert "".join(manuscript.document.sentences).isascii()
    assert manuscript.entries[3].title == "Gulls on roofs"


@pytest.mark.parametrize(
    "reference",
    [
        "Ada Lind and Tom Okoro. 2019. Moss keeps roofs cool. In Roofs, pages 2001-2010.",
        "Lind, A., & Okoro, T. B. (2019). Moss keeps roofs cool. Roofs, 4, 1-9.",
        "Lind, Ada, and Tom Okoro. 2019. Moss keeps roofs cool. Roofs.",
        "Lind A, Okoro TB. Moss keeps roofs cool. Roofs. 2019;4:1-9.",
        "Lind A, Okoro TB: Moss keeps roofs cool. Roofs 2019, 4:1-9.",
        "A. Lind and T.-B. Okoro, “Moss keeps roofs cool,” in Proc. Roofs, 2019.",
        "Lind, A.; Okoro, T.B. Moss keeps roofs cool. Roofs 2019, 4, 1–9.",
        "Ch. Lind and T. Okoro. Moss keeps roofs cool. arXiv:1901.01234, 2019.",
    ],
)
def test_the_fields_of_a_printed_reference(reference):
    entry = parsed("1", reference)
    assert (entry.authors, entry.year, entry.title) == (
        ("Lind", "Okoro"),
        "2019",
        "Moss keeps roofs cool",
    )


TITLE = "Supervised parsing of long sentences for English, Part I"


@pytest.mark.parametrize(
    ("reference", "is_the_paper"),
    [
        (f"A. Lind. 2019. {TITLE.upper()}. Parsing.", True),
        (
            "A. Lind. 2019. Supervised parslng of long sen- tences for English, Part I. Parsing.",
            True,
        ),
        ("A. Lind, Parsing 4, 12 (2019). doi:10.1234/ab. 12.", True),
        (f"A. Lind. {TITLE}. Preprints, doi:10.9999/early.", True),
        ("A. Lind, Parsing 4, 12 (2019). doi:10.1234/ab.123", False),
        (f"A. Lind. 2019. {TITLE}I. Parsing.", False),
        (f"A. Lind. 2019. Un{TITLE.lower()[:-1]}I. Parsing.", False),
        (f"A. Lind. 2019. {TITLE.replace('English', 'Spanish')}. Parsing.", False),
        (f"B. Okoro. 2020. A reply to {TITLE}. Parsing.", False),
        (f"B. Okoro. 2020. {TITLE.replace('sentences', 'sentence')}. Parsing.", False),
    ],
)
def test_an_entry_stands_for_a_paper_by_its_doi_or_its_title(reference, is_the_paper):
    document = Document("p", [TITLE], TITLE)
    paper = Manuscript(Path("p"), document, doi="10.1234/ab.12", front=f"{TITLE}\nAda Lind")
    assert (matching_paper(parsed("1", reference), [paper]) is paper) == is_the_paper


def test_plain_text_is_matched_by_its_first_lines(tmp_path):
    text = "Moss keeps a flat roof\ncool in summer\nAda Lind\n\nAbstract\n\nWe grew it."
    papers = [read_manuscript(write(tmp_path / "p.txt", text))]
    whole, start = (
        parsed("1", f"A. Lind. Moss keeps a flat roof cool in{end}. 2019.")
        for end in (" summer", "")
    )
    assert matching_paper(whole, papers) and not matching_paper(start, papers)
    assert TitleIndex(papers).candidates([whole]) == [0]


PROSE = [
    (16, "Cooler towns"),
    *[(10, "We study how the roofs of a town warm it during a long summer.")] * 6,
]


def test_a_pdf_without_labels_is_cut_at_its_indents_across_a_page(tmp_path):
    first = [
        *PROSE,
        (10, "Moss cools (Li and Wu, 2019). Gulls come (Ono, 2020)."),
        (12, "References"),
    ]
    first += [
        (9, "Ada Li and Bo Wu. 2019. Moss on roofs.", 50, 570),
        (9, "Green Roofs, pages 1-9.", 62, 559),
    ]
    first += [(9, "CY ONO. 2020. Gulls on", 50, 548)]
    second = [(9, "Town Journal, Volume 3", 50, 780), (9, "flat roofs. Birds.", 62, 740)]
    second += [(9, "Ed Roy. 2021. Rain in", 50, 729), (9, "towns. Towns.", 62, 718)]
    (tmp_path / "p.pdf").write_bytes(pdf([first, second]))
    manuscript = read_manuscript(tmp_path / "p.pdf")
    titles = [entry.title for entry in manuscript.entries]
    assert titles == ["Moss on roofs", "Gulls on flat roofs", "Rain in towns"]
    assert cited(manuscript) == [("Moss cools.", "1"), ("Gulls come.", "2")]


def test_a_pdf_with_raised_marks_and_no_heading_over_its_bibliography(tmp_path):
    entries = [(10, line) for line in NUMBERED.split("\n")]
    page = [*PROSE, (10, "Moss cools.^{1-3} Gulls^{4} come."), *entries]
    (tmp_path / "p.pdf").write_bytes(pdf([page]))
    manuscript = read_manuscript(tmp_path / "p.pdf")
    assert cited(manuscript) == [("Moss cools.", "1 2 3"), ("Gulls come.", "4")]
    assert manuscript.document.sentences[7:9] == ["Moss cools.", "Gulls come."]
