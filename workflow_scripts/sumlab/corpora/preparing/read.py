"""Reading a corpus, checking what it gives, and giving every document a split."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example, Reference
from sumlab.core.errors import InputError, unknown
from sumlab.corpora import Corpus, Reading
from sumlab.corpora.preparing.fetch import check_unchanged
from sumlab.corpora.preparing.splitting import (
    SPLITS,
    warn_of_documents_without_a_group,
    with_final_splits,
)
from sumlab.corpora.preparing.spool import Spool
from sumlab.reading.contents import Contents, Repairs, check_length
from sumlab.reading.sources import text_key
from sumlab.reading.splits import EVAL, with_eval_settled
from sumlab.text.sentence_marks import in_lines


def read_corpus(
    corpus: Corpus,
    settings: Mapping[str, Any],
    language: str = "en",
    workers: int = 1,
    scratch: Path | None = None,
) -> Contents:
    """`settings` is the config's `corpus` section, with its format and path resolved."""
    reading = _reading(settings, language, workers)
    declared = corpus.declare()
    if declared.download:
        check_unchanged(declared.download, reading.path, settings.get("is_own_copy", False))
    is_running_text = not (declared.has_sentences or declared.cuts_references)
    return contents_of(corpus.read(reading), reading, settings, scratch, is_running_text)


def read_test_gold(corpus: Corpus, settings: Mapping[str, Any]) -> Contents:
    """The test documents of a corpus whose test gold lies apart from the rest."""
    reading = _reading(settings, "en", 1)
    return contents_of(corpus.read_test_gold(reading), reading, settings)


def read_frame(frame: Any, settings: Mapping[str, Any], language: str) -> Contents:
    from sumlab.reading.corpus import examples_of
    from sumlab.reading.folders import raw_documents_in_table
    from sumlab.reading.frames import frame_records

    settings = {**settings, "path": "the data frame", "format": "the data frame"}
    reading = _reading(settings, language, 1)
    reader = reading.record_reader()
    raw_documents = raw_documents_in_table(reading.path, frame_records(frame), reader)
    return contents_of(examples_of(raw_documents, reader, reading.repairs), reading, settings)


def _reading(settings: Mapping[str, Any], language: str, workers: int) -> Reading:
    path = Path(settings["path"] or settings.get("hub") or "")
    limit, columns = settings["limit"], settings["columns"]
    lists, breaks = settings.get("summary_lists"), settings.get("sentence_breaks", "detect")
    encoding, finds = settings.get("encoding"), settings.get("citances") == "find"
    reading = Reading(
        path, Repairs(path), language, limit, columns, workers, lists, breaks, encoding, finds
    )
    reading.config, reading.revision = settings.get("config") or "", settings.get("revision") or ""
    return reading


def contents_of(
    found: Iterable[Example],
    reading: Reading,
    settings: Mapping[str, Any],
    scratch: Path | None = None,
    cuts_references: bool = False,
) -> Contents:
    spool, sizes = Spool(scratch), Counter[str]()
    seen: set[tuple[str, str]] = set()
    for example in found:
        _check(example, settings["format"])
        name = example.document.id
        # Each split may number its rows anew.
        key = name, example.split if name.isdecimal() else ""
        if key in seen:
            raise InputError(f"{settings['format']}: two documents have the id '{name}'")
        sizes[example.split] += 1
        if reading.limit and sizes[example.split] > reading.limit:
            reading.skipped[example.split] += 1
            continue
        if cuts_references:
            example.references = [_cut(reference, reading) for reference in example.references]
        if not settings["abstract"]:
            _drop_abstract(example)
        if example.document.sentences:
            seen.add(key)
            if example.document.query and not example.document.group:
                example.document.group = text_key(tuple(example.document.sentences))
            spool.append(example)
        else:
            reading.repairs.dropped(Path(name), "", "nothing is left without the abstract")
    if not spool:
        raise InputError(f"{settings['format']}: found no document")
    warn_of_documents_without_a_group(spool.entries)
    if past_the_limit := reading.skipped.pop(EVAL, 0):
        reading.skipped[with_eval_settled([EVAL, *sizes])[0]] += past_the_limit
    spool.entries = with_final_splits(spool.entries)
    return Contents(
        reading.repairs,
        spool,
        reading.background,
        reading.stopwords,
        reading.skipped,
        spool.ids,
        spool.placed,
        reading.revision,
    )


def _cut(reference: Reference, reading: Reading) -> Reference:
    text = in_lines(reference.text, reading.language, reading.sentence_breaks)
    return replace(reference, text=text)


def _check(example: Example, corpus_name: str) -> None:
    if not isinstance(example, Example):
        raise InputError(f"{corpus_name}: `read` gave a {type(example).__name__}, not an Example")
    document = example.document
    where = f"{corpus_name}, document {document.id!r}"
    if not isinstance(document.id, str):
        raise InputError(f"{where}: an id must be text")
    if isinstance(document.sentences, str) or not document.sentences:
        raise InputError(f"{where}: needs a list of one sentence or more")
    check_length(where, sum(map(len, document.sentences)), len(document.sentences))
    if not any(document.sources):  # a reader may have added sentences since it made the document
        document.sources = [0] * len(document.sentences)
    if len(document.sources) != len(document.sentences):
        raise InputError(f"{where}: `sources` needs a number for each sentence")
    if example.split and example.split not in (*SPLITS, EVAL):
        raise InputError(f"{where}: {unknown('split', example.split, SPLITS)}")
    if not all(isinstance(reference, Reference) for reference in example.references):
        raise InputError(f"{where}: give each reference as a Reference")
    cited = {position for link in example.links for position in link.sentences}
    if not cited <= set(range(len(document.sentences))):
        raise InputError(f"{where}: a link points outside the document")


def _drop_abstract(example: Example) -> None:
    """Gold spans keep the sentences that remain."""
    document = example.document
    kept = [position for position, kind in enumerate(document.kinds) if kind != "abstract"]
    example.document = document.part(kept)
    example.links = [
        replace(link, sentences=tuple(kept.index(k) for k in link.sentences if k in kept))
        for link in example.links
    ]
