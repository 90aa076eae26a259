"""Text is UTF-8, or what the user says it is. Every input is model-written."""

import gzip
import json

import pytest

import sumlab
from samples import write
from sumlab.reading import delimited, files

RUSSIAN, JAPANESE = "Плотина рухнула ночью.", "夜にダムが決壊した。"


def saved(path, data):
    write(path, "").write_bytes(data)
    return path


@pytest.mark.parametrize("filler", [0, 5000])
@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.source", "a.txt"])
def test_one_stray_byte_is_an_error_with_its_line(name, filler, tmp_path):
    line = {"a.jsonl": '{"text": "Die Brücke hält."}\n'}.get(name, "Die Brücke hält.\n").encode()
    first = b"text\n" if name == "a.csv" else line
    path = saved(tmp_path / name, first + line * filler + line.replace(b" h", b" \x96 h") + line)
    with pytest.raises(sumlab.InputError, match=f"line {filler + 2}: not UTF-8.*`encoding`"):
        sumlab.read_corpus(path, language="de")


@pytest.mark.parametrize(
    ("encoding", "text", "language"),
    [("cp1251", RUSSIAN, "ru"), ("shift_jis", JAPANESE, "ja"), ("utf-16", RUSSIAN, "ru"), ("utf-16-le", RUSSIAN, "ru")],
)  # fmt: skip
def test_another_encoding_is_read_once_it_is_named(encoding, text, language, tmp_path):
    layouts = {
        "a.csv": f"text,summary\r\n{text},{text}\r\n",
        "a.jsonl": json.dumps({"text": text, "summary": text}, ensure_ascii=False),
        "folder/a.txt": text,
        "folder/a.summary.txt": text,
        "lines.txt": f"{text}\n",
    }
    for name, content in layouts.items():
        saved(tmp_path / name, content.encode(encoding))
    for name in ("a.csv", "a.jsonl", "folder", "lines.txt"):
        arguments = [tmp_path / "lines.txt"], tmp_path / name
        with pytest.raises(sumlab.InputError, match="not UTF-8"):
            sumlab.compare(*arguments, language=language)
        scores = sumlab.compare(*arguments, language=language, encoding=encoding)
        assert scores.set_index("metric").value["rouge2_f1"] == 1
    (example,) = sumlab.read_corpus(tmp_path / "a.csv", language=language, encoding=encoding)
    assert example.document.sentences == [text]


def test_every_command_takes_the_encoding(tmp_path, sumlab_command):
    text = saved(tmp_path / "a.txt", "The café closed.".encode("cp1252"))
    for command in (["read"], ["summarize"], ["link", text], ["check", text], ["rouge", text]):
        assert sumlab_command(*command, text)[0] == 2
        assert sumlab_command(*command, text, "--encoding", "cp1252")[0] == 0
    assert "unknown encoding 'klingon'" in sumlab_command("read", text, "--encoding", "klingon")[2]


def test_an_encoding_cannot_apply_to_a_built_in_corpus():
    with pytest.raises(sumlab.InputError, match="encoding: cannot apply to the format 'aclsum'"):
        sumlab.read_corpus(encoding="cp1252")


@pytest.mark.parametrize(
    "layout",
    [
        {"test.source": b"The dam\rbroke.\nIt rained.\n", "test.target": b"One.\r\nTwo.\r\n"},
        {"test.source": b"The dam broke.\rIt rained.\r", "test.target": b"One.\rTwo."},
        {"a.tsv": b"text\tsummary\nThe dam\rbroke.\tOne.\nIt rained.\tTwo.\n"},
        {"a.csv": b'text,summary\r"The dam\nbroke.",One.\rIt rained.,Two.\r'},
    ],
)
def test_a_carriage_return_ends_a_line_only_where_lines_end_so(layout, tmp_path):
    for name, data in layout.items():
        saved(tmp_path / name, data)
    found = [(" ".join(e.document.sentences), *e.summaries()) for e in sumlab.read_corpus(tmp_path)]
    assert found == [("The dam broke.", "One."), ("It rained.", "Two.")]


@pytest.mark.parametrize(
    ("name", "start", "piece"),
    [("a.csv.gz", b"text\n", b"word "), ("a.csv.gz", b'text\n"', b"word\n"), ("a.source.gz", b"", b"word ")],
)  # fmt: skip
def test_a_huge_line_or_cell_is_refused_before_its_end(name, start, piece, tmp_path, monkeypatch):
    for module in (files, delimited):
        monkeypatch.setattr(module, "LONGEST_LINE", 1000)
    # Its end is missing, which only a reader that went on would notice.
    path = saved(tmp_path / name, gzip.compress(start + piece * 1_000_000)[:-100])
    with pytest.raises(sumlab.InputError, match="past the limit of 1,000 characters"):
        sumlab.read_corpus(path)
