"""Corpora as they ship. Each input is a small one of our own, in the real layout."""

import bz2
import gzip
import json
import lzma
import os
import random
import threading
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import samples
import sumlab
from samples import write, write_jsonl
from sumlab.reading import files, json_stream
from sumlab.tables import parquet
from sumlab.tables.corpus import SENTENCES, CorpusTables, write_corpus

DAM, CREWS, GIST = "The dam broke.", "Crews came.", "Dam fails\nCrews respond"
ARXIV = {
    "article_id": "a1",
    "article_text": [DAM, CREWS],
    "abstract_text": ["<S> Dam fails </S>", "<S> Crews respond </S>"],
    "section_names": ["introduction", "results"],
    "sections": [[DAM], [CREWS]],
}
ROW = {"text": f"{DAM} {CREWS}", "summary": GIST}
LINE = json.dumps(ROW).encode() + b"\n"


def arrow_stream(rows):
    table, sink = pa.Table.from_pylist(rows), pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue().to_pybytes()


LAYOUTS = {
    "arxiv": {"test.txt": json.dumps(ARXIV) + "\n"},
    "bertsum": {"test.0.json": json.dumps([{"src": [DAM.split(), CREWS.split()], "tgt": [["Dam", "fails"], ["Crews", "respond"]]}])},
    "story": {"test/a.story": f"{DAM}\n\n{CREWS}\n\n@highlight\n\nDam fails\n\n@highlight\n\nCrews respond"},
    "aligned": {"test.source": f"{DAM} {CREWS}\n", "test.target": "Dam fails<q>Crews respond\n\n"},
    "opennmt": {"test.txt.src": f"{DAM} {CREWS}", "test.txt.tgt.tagged": "<t> Dam fails </t> <t> Crews respond </t>"},
    "multi-news": {"test.src": "The dam broke. NEWLINE_CHAR NEWLINE_CHAR ||||| Crews came. |||||\n", "test.tgt": "Dam fails NEWLINE_CHAR Crews respond"},
    "hub": {"data/test-00000-of-00001.jsonl": LINE, "README.md": "# About", "dataset_info.json": "{}"},
    "gzip": {"test.jsonl.gz": gzip.compress(LINE)},
    "bzip2": {"test.csv.bz2": bz2.compress(pd.DataFrame([ROW]).to_csv().encode())},
    "xz": {"test.source.xz": lzma.compress(ROW["text"].encode()), "test.target.xz": lzma.compress(b"Dam fails<n>Crews respond")},
    "parallel folders": {"test/docs/a.txt": ROW["text"], "test/summaries/a.txt": GIST},
    "splits within parallel folders": {"Articles/test/a.txt": ROW["text"], "Gold/test/a.1.txt": GIST},
    "a folder for each": {"test/a/text.txt": ROW["text"], "test/a/abstract.txt": GIST},
    "keyed": {"test.json": json.dumps({"A_1": ROW}), "config.json": '{"seed": 1}'},
    "keyed by split": {"a.json": json.dumps({"test": [ROW]})},
    "pandas": {"test.json": pd.DataFrame([ROW]).to_json()},
    "save_to_disk": {"test/data-00000-of-00001.arrow": arrow_stream([ROW]), "test/cache-1f.arrow": arrow_stream([ROW]), "test/state.json": "{}", "dataset_dict.json": "{}"},
    "numpy cell": {"test.csv": pd.DataFrame([ROW | {"text": np.array([DAM, CREWS])}]).to_csv()},
}  # fmt: skip


def lay_out(folder, layout):
    for name, content in layout.items():
        write(folder / name, "").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
    return folder


def content(source, **options):
    return [(e.document.sentences, e.summaries()) for e in sumlab.read_corpus(source, **options)]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_the_same_sentences_to_a_study_and_to_the_command(
    name, tmp_path, sumlab_command
):
    folder = lay_out(tmp_path / "corpus", LAYOUTS[name])
    assert content(folder) == [([DAM, CREWS], [GIST])]
    if "folder" not in name:
        assert content(folder / next(iter(LAYOUTS[name]))) == content(folder)
    write_corpus(samples.read("own", folder), tmp_path / "tables")
    stored = CorpusTables(tmp_path / "tables/documents.parquet")
    (document,) = stored.documents(stored.ids("test"))
    assert stored.split(document.id) == "test"
    _, out, _ = sumlab_command("summarize", folder, "--method", "lead", "--json")
    assert json.loads(out) == {
        "id": document.id,
        "summary": "\n".join(document.sentences),
        "sentences": [0, 1],
    }


def test_one_source_file_has_its_split_in_its_name(tmp_path):
    (example,) = sumlab.read_corpus(lay_out(tmp_path, LAYOUTS["aligned"]) / "test.source")
    assert (example.document.id, example.split) == ("test-1", "test")


def test_section_names_reach_the_document(tmp_path):
    (example,) = sumlab.read_corpus(lay_out(tmp_path, LAYOUTS["arxiv"]))
    assert (example.document.id, example.document.sections) == ("a1", ["introduction", "results"])


def test_hugging_faces_shards_keep_their_splits(tmp_path):
    rows = list(samples.records(120))
    shards = {"train-00000-of-00002": rows[:40], "train-00001-of-00002": rows[40:80]}
    shards |= {"validation-00000-of-00001": rows[80:100], "test-00000-of-00001": rows[100:]}
    for name, part in shards.items():
        pq.write_table(pa.Table.from_pylist(part), tmp_path / f"{name}.parquet")
    examples = sumlab.read_corpus(tmp_path)
    assert Counter(e.split for e in examples) == {"train": 80, "validation": 20, "test": 20}
    assert {e.document.id for e in examples if e.split == "test"} == {r["id"] for r in rows[100:]}


def test_a_list_under_summary_is_ambiguous_and_an_option_settles_it(tmp_path, sumlab_command):
    text = ["the dam broke .", "crews came fast .", "rain fell hard .", "the town flooded ."]
    path = write_jsonl(tmp_path / "m.jsonl", [{"text": text, "summary": [text[0], text[3]]}])
    arguments = ["topline", path, "--words", 8, "--json"]
    code, _, err = sumlab_command(*arguments)
    assert code == 2 and "--summary-lists" in err
    _, out, _ = sumlab_command(*arguments, "--summary-lists", "references")
    assert json.loads(out)["score"] == pytest.approx(2 / 3)
    _, out, err = sumlab_command(*arguments, "--summary-lists", "sentences")
    assert (json.loads(out)["score"], json.loads(out)["labels"], err) == (1, [1, 0, 0, 1], "")
    write_jsonl(path, [{"text": text, "summaries": [text[0], text[3]]}])
    assert sumlab_command(*arguments)[2] == ""


def test_ids_come_from_keys_and_folders(tmp_path):
    def ids(layout, **options):
        folder = lay_out(tmp_path / str(len(list(tmp_path.iterdir()))), layout)
        return [(e.document.id, *e.summaries()) for e in sumlab.read_corpus(folder, **options)]

    assert ids({"a.json": json.dumps({"A_1": ROW, "a 1": ROW})}) == [("A_1", GIST), ("a 1", GIST)]
    each = {"x/text.txt": DAM, "x/summary1.txt": "A.", "x/summary2.txt": "B.", "y/text.txt": DAM}
    assert ids(each) == [("x", "A.", "B."), ("y",)]
    news = {f"{top}/{kind}/1.txt": kind for top in ("News", "Summaries") for kind in ("art", "war")}
    assert ids(news) == [("art-1", "art"), ("war-1", "war")]
    named = {"text": "long", "summaries": "short"}
    assert ids({"long/a.txt": DAM, "short/a.txt": CREWS}, columns=named) == [("a", CREWS)]
    assert ids({"a/long.txt": DAM, "a/short.txt": CREWS}, columns=named) == [("a", CREWS)]
    assert ids({"abstracts/a.txt": DAM, "abstracts/b.txt": DAM}) == [("a",), ("b",)]


@pytest.mark.parametrize("header", ["", "key\tbody\tgist\n", "My corpus\n\nid\ttext\tsummary\n"])
def test_a_tsv_with_literal_quotes_and_columns_by_number(header, tmp_path):
    path = write(
        tmp_path / "a.tsv", f'{header}2\t"Big Ben" stopped.\t"It stopped\n3\t{DAM}\tIt broke"\n'
    )
    expected = [(['"Big Ben" stopped.'], ['"It stopped']), ([DAM], ['It broke"'])]
    assert content(path, columns={"id": 1, "text": 2, "summaries": 3}) == expected
    write(path, f'text\tsummary\n{DAM}\t"It stopped\n{DAM}\tIt broke"\n')
    assert content(path) == [([DAM], ['"It stopped']), ([DAM], ['It broke"'])]


@pytest.mark.parametrize("summaries", [["summ1", "Summ2"], "summ*", ["s*1", "summ?"]])
def test_columns_take_lists_and_patterns(summaries, tmp_path):
    path = write(tmp_path / "a.csv", f"head,body,summ1,summ2\nFlood,{DAM},One.,Two.\n")
    columns = {"text": ["head", "body"], "summaries": summaries}
    assert content(path, columns=columns) == [(["Flood", DAM], ["One.", "Two."])]
    with pytest.raises(sumlab.InputError, match="unknown column 'summ3'"):
        content(path, columns=columns | {"summaries": ["summ1", "summ3"]})


def test_a_record_past_the_limit_is_told_from_a_broken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LONGEST_LINE", 64)
    monkeypatch.setattr(json_stream, "_CHUNK", 64)
    monkeypatch.setattr(json_stream, "_LONGEST_RECORD", 1000)
    with pytest.raises(sumlab.InputError, match="line 1: a record is past the limit"):
        content(write_jsonl(tmp_path / "a.jsonl", [{"text": DAM * 1000}]))


def test_read_shows_a_corpus_with_its_splits(tmp_path, sumlab_command):
    path = write_jsonl(tmp_path / "a.jsonl", [ROW | {"split": "dev"}, ROW | {"split": "test"}])
    found = json.loads(sumlab_command("read", path, "--json")[1])
    counts = {"documents": 1, "sentences": 2, "references": 1}
    assert found["splits"] == {"validation": counts, "test": counts}
    assert (found["first"]["sentences"], found["first"]["references"]) == ([DAM, CREWS], [GIST])
    assert f"   1  {CREWS}\n\n# Reference 1\n{GIST}" in sumlab_command("read", path)[1]


def test_rouge_scores_name_for_rouge_l_over_sentences():
    scores = sumlab.rouge("a b\nc d", "c d\na b", metrics=["rougeLsum"], sentence_breaks="lines")
    assert scores["rougeLsum"]["f1"] == 1


def test_a_data_frame():
    frame = pd.DataFrame(
        {"id": [7, 8], "text": [np.array([DAM, CREWS]), DAM], "summary": [GIST, None]}
    )
    assert content(frame) == [([DAM, CREWS], [GIST]), ([DAM], [])]
    assert [e.document.id for e in sumlab.read_corpus(frame.set_index("id"))] == ["7", "8"]


def test_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "63")
    threading.Thread(target=(tmp_path / "63").write_bytes, args=[LINE], daemon=True).start()
    assert content(tmp_path / "63") == [([DAM, CREWS], [GIST])]


@pytest.mark.parametrize(
    "candidate", ["crews came<q>dam broke", "<t> crews came </t> <t> dam broke </t>"]
)
def test_markers_are_sentence_breaks_to_rouge(candidate):
    with pytest.warns(UserWarning, match="read as sentence breaks"):
        scores = sumlab.rouge(candidate, "dam broke<q>crews left")
    assert [scores[m]["f1"] for m in ("rouge1", "rouge2", "rougeL")] == pytest.approx(
        [0.75, 1 / 3, 0.75]
    )


@pytest.mark.parametrize(
    "sentences",
    [
        ["Pass <n> to set the count.", "The <s> token starts a sequence."],
        ["Put <s> and </s> around it.", "Lines have `<n>` in them.", "We strip <q>, too."],
        ["pass <n> to set the count .", "it ends with </s> ."],
    ],
)
def test_a_mark_that_is_a_word_stays_in_a_document(sentences):
    frame = pd.DataFrame({"text": [" ".join(sentences), sentences], "summary": "Pass <n> to it."})
    assert content(frame) == [(sentences, ["Pass\nto it."])] * 2


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("dam broke <q> crews came", ["dam broke", "crews came"]),
        ("dam broke . <n> crews came to NASA .", ["dam broke .", "crews came to NASA ."]),
        ("Dam broke<q>crews came.", ["Dam broke", "crews came."]),
        ("Dam broke <n> Crews came.", ["Dam broke", "Crews came."]),
        ("<t> Dam broke </t> <t> eBay fell . </t>", ["Dam broke", "eBay fell ."]),
        (["<S> eBay fell. Crews came </S>"], ["eBay fell. Crews came"]),
        ("Dam broke NEWLINE_CHAR NEWLINE_CHAR by Ann ||||| Use <s> here.", ["Dam broke", "by Ann", "Use <s> here."]),
        ("Dam broke. ||||| eBay fell.", ["Dam broke.", "eBay fell."]),
    ],
)  # fmt: skip
def test_a_mark_between_a_documents_sentences_is_a_break(text, sentences):
    assert content(pd.DataFrame({"text": [text]})) == [(sentences, [])]


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (
            {"test.source": "A.\nB.\nC.\n", "test.target": "a\n"},
            "test.source has 3, .*test.target has 1",
        ),
        ({"test.source": "A.\n", "test.target": "\na\n"}, "test.source has 1, .*test.target has 2"),
        ({"test.target": "a\n"}, "no source file lies beside"),
        ({"a.jsonl.gz": gzip.compress(LINE * 50)[:60]}, "a.jsonl.gz: cannot be read"),
        ({"a.csv": "text\n\"['A.' 'B.' ... 'Y.' 'Z.']\"\n"}, "line 2: NumPy has shortened"),
        ({"a.txt": b"PK\3\4rest"}, "unpack it"),
        ({"a.txt": bz2.compress(LINE)}, "a.txt: it is compressed.*add .bz2"),
        ({"a.jsonl": gzip.compress(LINE)}, "a.jsonl: it is compressed.*add .gz"),
        ({"long/a.txt": DAM, "short/a.txt": DAM}, "folders long, short each have.*columns"),
        (
            {"docs/a.txt": DAM, "refs/a.txt": DAM, "refs/b.txt": DAM},
            "b.txt: no document of that name",
        ),
        ({"test/text.txt": DAM, "test/summary.txt": DAM}, "one document, or one on each line"),
        ({"a.tsv": f"{DAM}\t{CREWS}\n"}, "no header row.*or numbers"),
        ({"a.tsv": 'text\tsummary\n"Big" Ben\nstopped.\tNo.\n'}, "line 2: 1 cells under 2"),
        ({"a.jsonl": json.dumps({f"field {k}" * 9: k for k in range(900)})}, r"^.{,800}$"),
    ],
)
def test_what_cannot_be_read_is_named(layout, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        sumlab.read_corpus(lay_out(tmp_path, layout))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_a_file_that_is_read_in_pieces_reads_like_a_small_one(
    name, encoding, tmp_path, monkeypatch
):
    rows = [{"id": str(k), "text": f"Blåbær “{k}” er her.\nMore."} for k in range(40)]
    texts = {
        "a.jsonl": "\n".join(json.dumps(row, ensure_ascii=False) for row in rows),
        "a.json": json.dumps(rows, indent=1, ensure_ascii=False),
        "a.csv": pd.DataFrame(rows).to_csv(index=False),
    }
    (tmp_path / name).write_bytes(texts[name].replace("\n", "\r\n").encode(encoding))
    whole = content(tmp_path / name, encoding=encoding)
    monkeypatch.setattr(files, "LONGEST_LINE", 301)
    monkeypatch.setattr(json_stream, "_CHUNK", 7)
    assert content(tmp_path / name, encoding=encoding) == whole and len(whole) == 40


def test_tables_are_written_in_groups_of_bounded_size_in_the_order_of_the_ids(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(parquet, "ROW_GROUP_CHARACTERS", 2000)
    rows = list(samples.records(30))
    random.Random(0).shuffle(rows)
    write_corpus(samples.read("own", write_jsonl(tmp_path / "c.jsonl", rows)), tmp_path)
    groups = list(SENTENCES.stream(tmp_path / "sentences.parquet"))
    assert len(groups) > 5 and max(sum(map(len, g["text"].to_pylist())) for g in groups) < 3200
    stored = CorpusTables(tmp_path / "documents.parquet")
    assert [d.sentences for d in stored.documents([r["id"] for r in rows])] == [
        r["sentences"] for r in rows
    ]
    ids = pa.concat_tables(groups)["document_id"].to_pylist()
    assert ids == sorted(ids)
    assert (
        set(stored.training_sample(10)) < set(stored.training_sample(20)) < set(stored.ids("dev"))
    )


JSON = st.recursive(
    st.none()
    | st.integers()
    | st.sampled_from(["", "A b. C.", "<S> x </S>", "['a' 'b']", "\ud83d"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "body_text", "section"]), inner)
    ),
    max_leaves=6,
)
KEYS = [
    *ARXIV,
    "src",
    "tgt",
    "text",
    "summary",
    "id",
    "title",
    "split",
    "pdf_parse",
    "body_text",
    "abstract",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=400)
@given(st.dictionaries(st.sampled_from(KEYS), JSON, min_size=1), st.sampled_from([{}, ARXIV, ROW]))
@pytest.mark.filterwarnings("ignore")
def test_any_record_gives_documents_or_an_input_error(tmp_path, changes, base):
    path = write(tmp_path / "a.jsonl", json.dumps(base | changes))
    try:
        contents = samples.read("own", path)
    except sumlab.InputError:
        return
    write_corpus(contents, tmp_path / "tables")
    assert any(contents.examples[0].document.sentences)


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.filterwarnings("ignore")
def test_any_damage_to_a_layout_gives_documents_or_an_input_error(name, tmp_path):
    folder, rng = lay_out(tmp_path, LAYOUTS[name]), random.Random(0)
    path = folder / next(iter(LAYOUTS[name]))
    for damaged in samples.damaged(path.read_bytes(), rng, 60):
        path.write_bytes(damaged)
        try:
            assert all(example.document.sentences for example in sumlab.read_corpus(folder))
        except sumlab.InputError:
            continue
