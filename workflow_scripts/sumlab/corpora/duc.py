"""DUC 2001 and 2002 single-document summarization, from a licence holder's unpacked archives."""

import html
import re
from collections.abc import Sequence
from pathlib import Path

from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError, warn
from sumlab.corpora import Corpus, CorpusDeclaration, Reading
from sumlab.reading.contents import Repairs

MISSPELT_IDS = {
    "SMN91-06154062": "SJMN91-06154062",
    "AP870611-0085": "WSJ870611-0085",
    "SJMN91-0605144": "SJMN91-06015144",
    "APP890515-0232": "AP890515-0232",
    "WSJ891125-0090": "AP891125-0090",
    "FT931-100514": "FT931-10514",
    "FB153-57782": "FBIS3-57782",
    "FBIS4-35908": "FBIS4-45908",
    "LA081489-0225": "LA081489-0025",
}
_FLAGS = re.DOTALL | re.IGNORECASE
_DOCNO = re.compile(r"<DOCNO>\s*(.*?)\s*</DOCNO>", _FLAGS)
_BODY = re.compile(r"<(LP|LEADPARA|TEXT)>(.*?)</\1>", _FLAGS)
_MARKED_SENTENCE = re.compile(r"<s\s+docid[^>]*>(.*?)</s>", _FLAGS)
# One closing tag lacks its `>`.
_SUMMARY = re.compile(r"<SUM\s([^>]*)>(.*?)</SUM", _FLAGS)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


class Duc(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation="NIST", licence="NIST's own", shareable=False, needs_path=True
        )

    def read(self, reading: Reading) -> Sequence[Example]:
        return reading.within_limit(_read_examples(reading.path, reading.repairs), "")


def _read_examples(root: Path, repairs: Repairs) -> list[Example]:
    """An article that recurs in several sets becomes one document with all of its summaries."""
    if not root.is_dir():
        raise InputError(f"{root}: no such folder; unpack NIST's DUC archives into it")
    files = [p for p in sorted(root.rglob("*")) if p.is_file() and not p.name.endswith("~")]
    articles = [
        p for p in files if {"docs", "docs.with.sentence.breaks"} & {*p.relative_to(root).parts}
    ]
    examples: dict[str, Example] = {}
    # NIST's own sentence breaks come first, and win.
    for path in sorted(articles, key=lambda path: path.suffix != ".S"):
        document = _read_article(path)
        if document is None:
            repairs.dropped(path, "", "no DOCNO or no text")
        elif document.id in examples:
            repairs.dropped(path, document.id, "another copy of an article already read")
        else:
            split = "train" if "training" in path.relative_to(root).parts else ""
            examples[document.id] = Example(document, split=split)
    if not examples:
        raise InputError(
            f"{root}: found no article under a `docs` folder; unpack nested archives too"
        )
    for path in files:
        if path.name == "perdocs":
            _add_summaries(path, examples, repairs)
    if any(example.split for example in examples.values()):
        for example in examples.values():
            example.split = example.split or "test"
    return list(examples.values())


def _read_article(path: Path) -> Document | None:
    from sumlab.reading.mixed_encodings import read_repaired
    from sumlab.text.sentences import split_sentences

    text = read_repaired(path)
    number = _DOCNO.search(text)
    if number is None:
        return None
    name = _plain(number.group(1))
    sentences = []
    for _, body in sorted(_BODY.findall(text), key=lambda part: part[0].upper() == "TEXT"):
        if marked := _MARKED_SENTENCE.findall(body):
            sentences += [_plain(sentence) for sentence in marked]
            continue
        breaks = r"</?P>|\n\s*\n|\n[ \t]+" + (r"|(?<=[.?!\"']);" if name.startswith("SJMN") else "")
        for paragraph in re.split(breaks, body):
            sentences += split_sentences(_plain(paragraph))
    sentences = [sentence for sentence in sentences if sentence]
    return Document(name, sentences) if sentences else None


def _add_summaries(path: Path, examples: dict[str, Example], repairs: Repairs) -> None:
    from sumlab.reading.mixed_encodings import read_repaired

    for tag, body in _SUMMARY.findall(read_repaired(path)):
        attributes = {k.upper(): v.strip() for k, v in re.findall(r'(\w+)\s*=\s*"([^"]*)"', tag)}
        name, summarizer = attributes.get("DOCREF", ""), attributes.get("SUMMARIZER", "")
        if name not in examples and name in MISSPELT_IDS:
            repairs.repaired(path, name, f"misspelt DOCREF; taken as {MISSPELT_IDS[name]}")
            name = MISSPELT_IDS[name]
        text = _plain(body)
        if name not in examples:
            warn(f"{path}: the summary of {name} has no document")
            repairs.dropped(path, name, "a summary without a document")
        elif not text or any(r.annotator == summarizer for r in examples[name].references):
            repairs.dropped(path, name, f"an empty or repeated summary by {summarizer}")
        else:
            examples[name].references.append(Reference(text, annotator=summarizer))


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub(" ", markup)).split())
