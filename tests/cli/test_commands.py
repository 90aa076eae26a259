import json
import os
import subprocess
import sys

import pytest

from samples import write, write_jsonl
from sumlab.cli.run import shows_a_bar

SENTENCES = [
    "We present a lattice decoder.",
    "It uses <script>x</script> tags.",
    "Accuracy rises to 90%.",
]
PAPERS = {
    "paper.txt": f"Abstract\n{SENTENCES[0]}\n\n1 Results\n{' '.join(SENTENCES[1:])}",
    "paper.xml": '<PAPER><ABSTRACT><S sid="1">{}</S></ABSTRACT><SECTION title="R"><S sid="2">{}</S><S sid="3">{}</S></SECTION></PAPER>',
    "paper.tei.xml": '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><abstract><div><p>{}</p></div></abstract></teiHeader>'
    "<text><body><div><head>R</head><p><s>{}</s><s>{}</s></p></div><figure><p>Skip.</p></figure></body></text></TEI>",
    "paper.json": json.dumps(
        {
            "pdf_parse": {
                "abstract": [{"text": SENTENCES[0]}],
                "body_text": [{"section": "R", "text": s} for s in SENTENCES[1:]],
            }
        }
    ),
}
CITANCES = {
    "c.txt": "Doe (2001) report that accuracy rises.\n\n",
    "c.csv": "Notes;\nID;Citation Text\n1;Doe (2001) report that accuracy rises.\n",
    "c.jsonl": '{"citance": "Doe (2001) report that accuracy rises."}',
}


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def test_rouge(tmp_path, sumlab_command):
    path = write_jsonl(
        tmp_path / "r.jsonl",
        [{"id": 7, "candidate": "The cats sat", "references": ["cat sat", "dog"]}],
    )
    options = ["--stopwords", write(tmp_path / "stop", "THE"), "--references", "best"]
    (result,) = lines(sumlab_command("rouge", path, *options, "--json")[1])
    perfect = {"precision": 1, "recall": 1, "f1": 1}
    assert result == {"id": 7} | dict.fromkeys(["rouge1", "rouge2", "rougeL", "rougeSU4"], perfect)
    # With stems, 2 of the 6 words counted twice match, and 2 of the references' 3. Without, 1 does.
    for flags, row, stemmer in (
        ([], "33.3 66.7 44.4", "porter"),
        (["--no-stem"], "16.7 33.3 22.2", "none"),
    ):
        table = " ".join(sumlab_command("rouge", path, *flags)[1].split())
        assert f"rouge1 {row} " in table and f"stem:{stemmer}" in table


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (
            {"id": "a", "candidate": "x", "references": ["..."]},
            "line 1, id 'a': a reference has no word",
        ),
        ({"id": "a", "candidate": "x", "references": []}, "line 1, id 'a': no reference"),
        ({"id": "a", "references": ["x"]}, "line 1: no 'candidate'"),
        ({"id": "a", "candidate": 3, "references": ["x"]}, "line 1: expected a text"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(tmp_path, sumlab_command, record, message):
    code, out, err = sumlab_command("rouge", write_jsonl(tmp_path / "r.jsonl", [record]))
    assert (code, out, err.count("\n")) == (2, "", 1) and f"r.jsonl, {message}" in err


@pytest.mark.parametrize("option", ["--column=output=mine", "--summary-lists=sentences"])
def test_rouge_refuses_an_option_that_records_would_ignore(sumlab_command, option):
    record = json.dumps({"candidate": "a", "mine": "b", "references": ["b", "c"]})
    code, out, err = sumlab_command("rouge", "-", option, stdin=record)
    assert code == 2 and not out and "need a file of references" in err


def test_topline(tmp_path, sumlab_command):
    record = {
        "id": "d",
        "sentences": ["red fox", "blue owl", "green elk"],
        "summaries": ["red fox blue owl"],
    }
    path = write_jsonl(tmp_path / "c.jsonl", [record, {"id": "bare", "text": "No summary."}])
    _, out, err = sumlab_command("topline", path, "--words", 2, "--measure", "recall", "--json")
    (result,) = lines(out)
    assert [result[key] for key in ("id", "score", "proven", "optima", "labels")] == [
        "d",
        0.5,
        True,
        [[0], [1]],
        [1, 0, 0],
    ]
    assert "'bare' has no summary" in err
    assert "66.7" in sumlab_command("topline", path, "--words", 2)[1].split()


def test_summarize_takes_a_corpus_a_text_file_or_stdin(tmp_path, sumlab_command):
    text, options = (
        "Første setning er her. Så kommer den andre.",
        ["--words", 4, "--method", "lead", "--language", "no"],
    )
    record = json.dumps({"id": "a", "text": text})
    expected = [{"id": "a", "summary": "Første setning er her.", "sentences": [0]}]
    assert (
        lines(
            sumlab_command("summarize", write(tmp_path / "c.jsonl", record), *options, "--json")[1]
        )
        == expected
    )
    assert (
        lines(sumlab_command("summarize", write(tmp_path / "a.txt", text), *options, "--json")[1])
        == expected
    )
    assert lines(sumlab_command("summarize", "-", *options, "--json", stdin=record)[1]) == expected
    assert sumlab_command("summarize", *options, stdin=text)[1] == "Første setning er her.\n"


def test_summarize_with_a_formula_and_with_a_method_that_needs_a_study(sumlab_command):
    text = "Red fox. Blue owl. Green elk."
    assert (
        sumlab_command("summarize", "--words", 2, "--equation", "i^2", stdin=text)[1]
        == "Green elk.\n"
    )
    code, _, err = sumlab_command("summarize", "--method", "ga-learned1-1gram", stdin=text)
    assert code == 2 and "needs what a study has learned" in err


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("citances", CITANCES)
def test_link_reads_every_form_alike(tmp_path, sumlab_command, paper, citances):
    escaped = [sentence.replace("<", "&lt;") for sentence in SENTENCES]
    text = PAPERS[paper].format(*escaped) if paper.endswith(".xml") else PAPERS[paper]
    files = write(tmp_path / paper, text), write(tmp_path / citances, CITANCES[citances])
    code, out, err = sumlab_command("link", *files, "--json", "--html", tmp_path / "out.html")
    assert code == 0 and "needs no training" in err
    (citance,) = json.loads(out)["citances"]
    best = max(citance["sentences"], key=lambda sentence: sentence["score"])
    assert (best["index"], best["text"]) == (2, SENTENCES[2])
    page = (tmp_path / "out.html").read_text()
    assert f'<mark id="sentence-2">{SENTENCES[2]}</mark>' in page and page.count("<script>") == 1
    assert SENTENCES[2] in sumlab_command("link", *files)[1]


def test_link_keeps_wrapped_lines_and_list_items_that_look_like_headings(tmp_path, sumlab_command):
    text = "We tagged\n50 English articles\nfrom the wire.\n\nWe offer:\n1. A lattice decoder\n2. A tagger\n"
    files = (
        write(tmp_path / "p.txt", text),
        write(tmp_path / "c.txt", "English articles\nlattice decoder"),
    )
    for citance in json.loads(sumlab_command("link", *files, "--json")[1])["citances"]:
        assert any(citance["citance"] in sentence["text"] for sentence in citance["sentences"])


def test_output_is_utf_8_in_any_locale():
    command = [sys.executable, "-m", "sumlab", "summarize", "--method", "lead"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    text = "Blåbær και μέτρο.\n".encode()
    assert subprocess.check_output(command, input=text, env=ascii_only) == text


def test_the_progress_bar_hides_snakemakes_output_unless_it_fails(tmp_path):
    write(tmp_path / "Snakefile", 'rule a:\n    output: "a"\n    shell: "touch a"\n')
    command = [sys.executable, "-m", "snakemake", "--logger", "sumlab", "--cores", "1"]
    done, failed = (
        subprocess.run([*command, target], cwd=tmp_path, capture_output=True, text=True)
        for target in ("a", "nothing")
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "") and (tmp_path / "a").exists()
    assert failed.returncode and "No rule to produce nothing" in failed.stderr


def test_run_shows_a_bar_unless_snakemakes_own_words_are_wanted():
    assert shows_a_bar(["report", "--configfile", "my.yaml", "-c2"], True)
    assert not shows_a_bar(["--configfile", "my.yaml", "-n"], True) and not shows_a_bar([], False)
