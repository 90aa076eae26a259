"""On files written here in NIST's format; the real archives need a licence."""

from samples import read, write


def article(name, body):
    return f"<DOC>\n<DOCNO> {name} </DOCNO>\n<HEAD>Not the body</HEAD>\n{body}\n</DOC>"


def summary(name, summarizer, text, close="</SUM>"):
    return f'<SUM\nTYPE="PERDOC"\nSIZE="100" DOCREF="{name}"\nSELECTOR="A" SUMMARIZER="{summarizer}">\n{text}\n{close}\n'


def test_duc_2001(tmp_path):
    data = tmp_path / "data"
    write(
        data / "training/d01a/docs/wrong-name",
        article("WSJ1", "<TEXT>Body one.</TEXT><LP>Lead first.</LP>"),
    )
    write(data / "training/d01a/docs/backup~", article("OLD", "<TEXT>Stale.</TEXT>"))
    write(
        data / "training/d01a/d01aa/perdocs",
        summary("WSJ1", "A", "Short.", "</SUM") + summary("GONE", "A", "Lost."),
    )
    write(
        data / "test/docs/d02b/S",
        article("SJMN91-06154062", "<LEADPARA>One.; Two.</LEADPARA><TEXT>Three.</TEXT>"),
    )
    write(
        data / "test/docs/d02b/L",
        article("LA1", "<TEXT><P>Tom &amp; Ann\nleft.</P><P><F P=1>Bye</F></P></TEXT>"),
    )
    for folder, summarizer in (("original", "B"), ("duplicate", "C")):
        write(
            data / f"test/{folder}.summaries/d02b{summarizer}/perdocs",
            summary("SMN91-06154062", summarizer, "Gist.") * 2,
        )
    corpus = read("duc", tmp_path)
    assert {
        e.document.id: (e.split, e.document.sentences, e.summaries()) for e in corpus.examples
    } == {
        "WSJ1": ("train", ["Lead first.", "Body one."], ["Short."]),
        "SJMN91-06154062": ("test", ["One.", "Two.", "Three."], ["Gist.", "Gist."]),
        "LA1": ("test", ["Tom & Ann left.", "Bye"], []),
    }
    assert ("GONE", "dropped") in {(repair.record, repair.action) for repair in corpus.repairs.rows}


def test_duc_2002_prefers_nists_sentences_and_merges_copies(tmp_path):
    marked = '<TEXT><s docid="AP1" num="9" wdcount="3"> Mr. A. B. </s><s docid="AP1" num="10" wdcount="1">C.</s></TEXT>'
    for group, summarizer in (("d061j", "A"), ("d062j", "B")):
        write(tmp_path / f"docs/{group}/AP1", article("AP1", "<TEXT>Unsplit.</TEXT>"))
        write(tmp_path / f"docs.with.sentence.breaks/{group}/AP1.S", article("AP1", marked))
        write(
            tmp_path / f"summaries/{group}{summarizer}/perdocs", summary("AP1", summarizer, "Gist.")
        )
    (example,) = read("duc", tmp_path).examples
    assert (example.document.sentences, len(example.references)) == (["Mr. A. B.", "C."], 2)
