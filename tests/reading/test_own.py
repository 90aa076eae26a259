import json
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sumlab
from samples import records, write, write_jsonl
from sumlab.reading import corpus
from sumlab.reading.contents import Contents, Repairs
from sumlab.reading.record_reader import RecordReader
from sumlab.text.sentences import split_sentences

ROWS = [
    {"id": "a", "text": "Blåbær, “ripe”; sweet. Dr. Ås ate them.", "summary": "Ås ate."},
    {"id": "b", "text": "One more.", "summary": "More."},
]
EXPECTED = [
    ("a", ["Blåbær, “ripe”; sweet.", "Dr. Ås ate them."], ["Ås ate."]),
    ("b", ["One more."], ["More."]),
]


def read_own(path, **options):
    repairs = Repairs(path)
    return Contents(repairs, list(corpus.read_own(path, RecordReader(), repairs, **options)))


def content(path, **options):
    return [
        (e.document.id, e.document.sentences, e.summaries())
        for e in sumlab.read_corpus(path, **options)
    ]


def delimited(separator, header=("id", "text", "summary")):
    lines = [header, *([f'"{cell}"' for cell in row.values()] for row in ROWS)]
    return "".join(separator.join(line) + "\n" for line in lines)


LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
VARIANTS = {
    "plain.jsonl": LINES.encode(),
    "windows.JSONL": ("\n" + LINES + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "array.json": json.dumps(ROWS, indent=2).encode(),
    "plain.csv": delimited(",").encode(),
    "excel.csv": ("sep=;\n" + delimited(";") + ";;\n").replace("\n", "\r\n").encode(),
    "titled.csv": ("My corpus,,\n,,\n" + delimited(",", ("ID", " Text ", "SUMMARY"))).encode(
        "utf-8-sig"
    ),
    "unicode.tsv": delimited("\t").encode(),
    "cnn.csv": delimited(",", ("id", "article", "highlights")).encode(),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, name):
    (tmp_path / name).write_bytes(VARIANTS[name])
    assert content(tmp_path / name) == EXPECTED


def test_parquet_a_folder_and_mapped_columns(tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "c.parquet")
    assert content(tmp_path / "c.parquet") == EXPECTED
    for row in ROWS:
        write(tmp_path / f"folder/test/{row['id']}.txt", row["text"])
        write(tmp_path / f"folder/test/{row['id']}.summary.txt", row["summary"])
    assert content(tmp_path / "folder") == EXPECTED
    assert {example.split for example in sumlab.read_corpus(tmp_path / "folder")} == {"test"}
    path = write(tmp_path / "m.csv", delimited(",", ("key", "Body", "gist")))
    assert content(path, columns={"id": "key", "text": "body", "summaries": "gist"}) == EXPECTED


def test_scitldr_lists_are_sentences_and_references(tmp_path):
    row = {"paper_id": "p", "source": ["A b. C d.", "E f."], "target": ["One.", "Two."]}
    assert content(write_jsonl(tmp_path / "s.jsonl", [row])) == [
        ("p", row["source"], row["target"])
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", LINES + LINES, r"a.jsonl, line 3: the id 'a' is already used at .*line 1"),
        ("a.jsonl", LINES + '{"id": "c", "body": "x"}', r"line 3: no .*text.* among id, body"),
        ("a.jsonl", LINES + '{"id": "c", "text": ', "line 3: not valid JSON"),
        ("a.jsonl", '{"text": 5}', "line 1: expected a text"),
        (
            "a.jsonl",
            '{"text": "x", "split": "tset"}',
            "line 1: unknown split 'tset'; did you mean 'test'",
        ),
        ("a.jsonl", json.dumps({"text": "x " * 600_000}), "past the limit of 1,000,000"),
        ("a.jsonl", json.dumps({"sentences": ["x"] * 5001}), "past the limit of 5,000"),
        ("a.csv", "id,body\n1,x\n", "no header row with a column"),
        ("a.csv", "id,text\n1,one, two\n", "line 2: 3 cells under 2 columns"),
        ("a.csv", 'id,text\n1,"never closed\n2,x\n', "line 2: broken quoting"),
        ("a.csv", "id,text\n", "holds no document"),
    ],
    ids=range(11),
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, name, text, message):
    with pytest.raises(sumlab.InputError, match=message):
        sumlab.read_corpus(write(tmp_path / name, text))


def test_an_empty_document_is_named_and_left_out(tmp_path):
    corpus = read_own(write(tmp_path / "a.jsonl", LINES + '{"id": "c", "text": " "}'))
    assert corpus.repairs.rows == [("a.jsonl", "line 3", "dropped", "document 'c' is empty")]


def test_splits_are_made_where_there_are_enough_documents(tmp_path):
    def splits(count):
        path = write_jsonl(
            tmp_path / "c.jsonl", [*records(count), {"id": "new", "text": "No summary."}]
        )
        return Counter(example.split for example in sumlab.read_corpus(path))

    assert splits(30) == {"train": 30, "unlabelled": 1}
    assert splits(100) == {"train": 58, "validation": 18, "test": 24, "unlabelled": 1}


def test_a_line_break_ends_a_sentence_unless_it_wraps():
    assert split_sentences("A heading\nIt rained. We left.") == [
        "A heading",
        "It rained.",
        "We left.",
    ]
    assert split_sentences("It rained all\nday in\nOslo.\n\nNext") == [
        "It rained all day in Oslo.",
        "Next",
    ]


def test_splitting_a_long_paragraph_loses_nothing():
    sentences = [f"Sentence number {number} is here." for number in range(400)]
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_users_own_topics(mirror):
    examples = sumlab.read_corpus(mirror / "scisumm-corpus/data/Training-Set-2018")
    assert [(e.split, len(e.links)) for e in examples] == [("train", 8)] * 6
    assert {e.split for e in sumlab.read_corpus(mirror / "scisumm-corpus/data/Test-Set-2018")} == {
        "unlabelled"
    }


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("id,source,article\n1,Reuters,It rained.\n", ["It rained."]),
        ("Source,Newsroom export\nid,text\n1,It rained.\n", ["It rained."]),
        ('id,sentences\n1,"[""It\'s wet."", \'We left.\']"\n', ["It's wet.", "We left."]),
    ],
)
def test_columns_and_cells_that_could_be_misread(tmp_path, text, sentences):
    assert content(write(tmp_path / "c.csv", text)) == [("1", sentences, [])]


def test_a_folder_of_tables_keeps_its_splits_under_a_limit_and_names_what_it_skips(tmp_path):
    for name in ("train", "test"):
        write(tmp_path / f"{name}.csv", f"id,text,split\n{name}1,A b.,\n{name}2,C d.,\n")
    write(tmp_path / "notes.md", "x")
    corpus = read_own(tmp_path, limit=1)
    assert [(e.document.id, e.split) for e in corpus.examples] == [
        ("test1", "test"),
        ("train1", "train"),
    ]
    assert [(repair.file, repair.action) for repair in corpus.repairs.rows] == [
        ("notes.md", "dropped")
    ]


def test_several_workers_read_and_refuse_as_one_does(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [*records(30), {"id": "empty", "text": ""}])
    assert read_own(path, workers=3) == read_own(path)
    for line, message in (('{"text": 5}', "line 3: expected a text"), ("{", "line 3: not valid")):
        with pytest.raises(sumlab.InputError, match=message):
            read_own(write(path, LINES + line), workers=3)
