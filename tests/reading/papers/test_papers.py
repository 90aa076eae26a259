"""One model-written paper in every format, and real ones."""

import json
import random
import re

import pytest

import samples
import sumlab
from samples import write
from sumlab.tables.corpus import CorpusTables, write_corpus

TITLE, ABSTRACT = "Ice on northern lakes", "We measure lake ice."
BODY = ["We formulate a model of the ice & its growth over the winter.", "It fits well."]
CITED, ESCAPED = (
    "Roe. Thin ice. Lake Letters, vol. 11, no. 4, pp. 1-9.",
    " ".join(BODY).replace("&", "&amp;"),
)
PARSE = {
    "abstract": [{"text": ABSTRACT}],
    "body_text": [{"section": "Results", "text": " ".join(BODY)}],
}
PAGES = [
    [(9, "Lake Letters 1"), (17, TITLE), (10, "A. Doe, Lake Institute"), (12, "Abstract"), (10, ABSTRACT), (12, "Results"),
     (10, "We formu-"), (10, "late a model of the ice & its growth over"), (7, "1 A footnote.")],
    [(9, "Lake Letters 2"), (10, "the winter. It fits well."), (12, "References"), (10, CITED)],
]  # fmt: skip
PAPERS = {
    "p.pdf": samples.pdf(PAGES),
    "p.tei.xml": f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>{TITLE}</title></titleStmt><abstract><p>{ABSTRACT}</p></abstract></teiHeader>'
    f"<text><body><div><head>Results</head><p>{ESCAPED}</p></div><figure><p>Map.</p></figure></body><back><p>{CITED}</p></back></text></TEI>",
    "p.nxml": f"<article><front><title-group><article-title>{TITLE}</article-title></title-group><abstract><p>{ABSTRACT}</p></abstract></front>"
    f"<body><sec><title>Results</title><p>&nbsp;{ESCAPED}<fig><caption><p>Map.</p></caption></fig></p></sec></body><back><ref-list><ref>{CITED}</ref></ref-list></back></article>",
    "p.json": json.dumps({"paper_id": "p", "title": TITLE, "pdf_parse": PARSE}),
    "2019/p.json": json.dumps({"paper_id": "p", "metadata": {"title": TITLE}, "grobid_parse": PARSE, "latex_parse": None}),
    "p.html": f"<html><head><title>Site</title><script>x()</script></head><body><nav>Home</nav><h1>{TITLE}</h1><div class='abstract'><p>We <i>measure</i>\nlake ice.</div>"
    f"<h2>Results</h2><p>{ESCAPED}<table><tr><td>1</table><h2>References</h2><ol><li>{CITED}</ol><footer>Contact</footer>",
    "p.md": f"# {TITLE}\n\n## Abstract\n\nWe **measure** [lake](http://x.org) ice.\n\n## Results\n\n{BODY[0]}\n{BODY[1]}\n\n```\ncode\n```\n\n## References\n\n- {CITED}\n",
    "p.xml": f'<PAPER><S sid="0">{TITLE}</S><ABSTRACT><S sid="1">{ABSTRACT}</S></ABSTRACT><SECTION title="Results"><S sid="2">{BODY[0].replace("&", "&amp;")}</S><S sid="3">{BODY[1]}</S></SECTION></PAPER>',
    "p.txt": f"{TITLE}\nAbstract\nWe measure lake\0\0\0\0 ice.\nResults\nWe formu- late a model of the ice & its\ngrowth over the winter. It fits well.\nReferences\n{CITED}\n",
}  # fmt: skip


def saved(folder, name):
    path, content = write(folder / name, ""), PAPERS[name]
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("name", PAPERS)
def test_every_command_and_a_study_read_a_paper_alike(name, tmp_path, sumlab_command):
    path, sentences = saved(tmp_path / "corpus", name), [TITLE, ABSTRACT, *BODY]
    write_corpus(samples.read("own", path.parent), tmp_path / "tables")
    (document,) = CorpusTables(tmp_path / "tables/documents.parquet").documents(["p"])
    assert (document.sentences, document.abstract, document.sections[2:]) == (
        sentences,
        [1],
        ["Results"] * 2,
    )
    for source in (path, path.parent):
        _, out, _ = sumlab_command("summarize", source, "--method", "lead", "--json")
        assert json.loads(out)["summary"].split("\n") == sentences
    _, out, _ = sumlab_command("link", path, write(tmp_path / "c.txt", "It fits."), "--json")
    assert json.loads(out)["summary"] == BODY[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.pdf", samples.pdf([[], []]), "a scan"),
        ("p.pdf", b"%PDF-1.4 and no more", "a broken or locked PDF"),
        ("p.tex", rb"\documentclass{article}", "LaTeX is not read"),
        ("p.txt", b"% A paper\n\\begin{document}\nText.", "LaTeX is not read"),
        ("p.xml", b"<?xml version='1.0'?><rss/>", "neither GROBID's TEI, JATS"),
        ("p.xml", b"<TEI><body>\n<p>One.</p>\n<p>Cut sho", "line 3: broken or incomplete XML"),
        ("p.xml", b"<TEI><body>\n<p>R & D.</p></body></TEI>", "line 2: broken"),
        ("p.xml", b"<TEI><body>\n\n<p>If a < b.</p></body></TEI>", "line 3: broken"),
    ],
    ids=range(8),
)
def test_what_is_no_readable_paper_is_refused_by_name(
    name, content, message, tmp_path, sumlab_command
):
    (tmp_path / name).write_bytes(content)
    code, _, err = sumlab_command("summarize", tmp_path / name)
    assert code == 2 and message in err and name in err


def test_citances_from_semantic_scholar(tmp_path, sumlab_command):
    data = [
        {"contexts": ["It fits."], "citingPaper": {"paperId": "x"}},
        {"contextsWithIntent": [{"context": "A model.", "intents": ["background"]}]},
        {"contexts": []},
    ]
    citances = write(tmp_path / "c.json", json.dumps({"offset": 0, "data": data}))
    _, out, _ = sumlab_command("link", saved(tmp_path, "p.md"), citances, "--json")
    assert [citance["citance"] for citance in json.loads(out)["citances"]] == [
        "It fits.",
        "A model.",
    ]


@pytest.mark.parametrize("name", PAPERS)
def test_any_damage_to_a_paper_gives_a_document_or_an_input_error(name, tmp_path):
    path = saved(tmp_path, name)
    for damaged in samples.damaged(path.read_bytes(), random.Random(0), 80):
        path.write_bytes(damaged)
        try:
            assert sumlab.read_corpus(path)[0].document.sentences
        except sumlab.InputError:
            continue


def letters(sentence):
    """GROBID drops some citations, and spaces and hyphenates in its own way."""
    return re.sub(r"[^a-z]", "", re.sub(r"\([^()]*\d{4}[^()]*\)", "", sentence).lower())


def test_the_real_pdf_has_its_teis_sentences_and_none_of_its_bibliography(shared):
    pdf, tei = (
        sumlab.read_corpus(shared / f"data/papers/2020.acl-main.207.{kind}")[0].document
        for kind in ("pdf", "tei.xml")
    )
    ours = [letters(sentence) for sentence in pdf.sentences]
    body = [letters(s) for s, kind in zip(tei.sentences, tei.kinds, strict=True) if kind == "body"]
    # GROBID keeps a run-in heading in the sentence that follows it.
    whole = sum(
        any(s in o or (o[40:] and o in s and not s[len(o) + 40 :]) for o in ours) for s in body
    )
    assert whole >= 0.9 * len(body) and pdf.title == tei.title
    assert not re.search(
        r"arXiv preprint|ArXiv, abs|In (ACL|EMNLP|NAACL-HLT)\b|Proceedings of",
        " ".join(pdf.sentences),
    )


def test_real_jats_papers_have_prose_alone(shared):
    for name in ("PMC5828200", "PMC6398430"):
        (example,) = sumlab.read_corpus(shared / f"data/papers/{name}.nxml")
        assert example.document.abstract and {"INTRODUCTION", "RESULTS"} < set(
            example.document.sections
        )
        assert not re.search(r"</?[a-z]+[ >]|\\usepackage", " ".join(example.document.sentences))
