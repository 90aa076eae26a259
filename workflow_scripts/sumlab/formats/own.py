"""A user's own corpus: a table of records, or a folder of text files or of such tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError, unknown
from sumlab.formats.contents import Contents, Repairs, check_length
from sumlab.formats.records import SUFFIXES, Record, read_records, texts
from sumlab.text.files import plain_name, read_text
from sumlab.text.sentences import split_sentences

# The names that each field goes by where `columns` does not map it.
COLUMNS = {
    "id": ("id", "paper id"),
    "text": ("sentences", "text", "article", "document", "source"),
    "summaries": ("summaries", "summary", "target", "highlights"),
    "split": ("split",),
    "title": ("title",),
}
SPLITS = {
    "train": "train", "training": "train", "test": "test", "testing": "test",
    "validation": "validation", "valid": "validation", "val": "validation", "dev": "validation",
}  # fmt: skip
_SUMMARY_FILE = re.compile(r"(.+)[._-]summary\d*\.txt", re.IGNORECASE)

Names = Mapping[str, tuple[str, ...]]
Source = tuple[Path, str, Record]  # with its file, and its place there
Parsed = tuple[Path, str, set[str], Example]  # the same, with the record's fields


def read_own(
    path: Path,
    columns: Mapping[str, str] | None = None,
    language: str = "en",
    limit: int | None = None,
    workers: int = 1,
) -> Contents:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    names = _names(columns or {})
    repairs, seen = Repairs(path), Counter[str]()

    def within_limit(source: Source) -> bool:
        split = str(next((source[2][c] for c in names["split"] if c in source[2]), ""))
        seen[split] += 1
        return limit is None or seen[split] <= limit

    sources = filter(within_limit, _sources(path, names, repairs))
    if workers == 1:
        return build_corpus(sources, repairs, columns or {}, language)
    # Splitting sentences takes nearly all of the time.
    with Pool(workers) as pool:
        return build_corpus(sources, repairs, columns or {}, language, pool.imap)


def build_corpus(
    sources: Iterator[Source],
    repairs: Repairs,
    columns: Mapping[str, str],
    language: str,
    apply: Callable[..., Iterator[Parsed]] = map,
) -> Contents:
    corpus, root = Contents(repairs), repairs.root
    parse = partial(_parse, names=_names(columns), language=language)
    first_seen: dict[str, str] = {}
    fields_seen: set[str] = set()
    for file, place, fields, example in apply(parse, enumerate(sources, 1)):
        name, where = example.document.id, _where(file, place)
        fields_seen |= fields
        if name in first_seen:
            raise InputError(f"{where}: the id '{name}' is already used at {first_seen[name]}")
        first_seen[name] = where
        if not example.document.sentences:
            corpus.repairs.dropped(file, place, f"document '{name}' is empty")
            continue
        for reference in list(example.references):
            if not any(character.isalnum() for character in reference.text):
                corpus.repairs.dropped(file, place, f"a summary of '{name}' has no word")
                example.references.remove(reference)
        corpus.examples.append(example)
    if not corpus.examples:
        raise InputError(f"{root}: holds no document with any text")
    for column in columns.values():
        if plain_name(column) not in fields_seen:
            raise InputError(f"{root}: {unknown('column', column, fields_seen)}")
    return corpus


def _parse(numbered: tuple[int, Source], names: Names, language: str) -> Parsed:
    number, (file, place, record) = numbered
    example = _example(record, names, _where(file, place), str(number), language)
    return file, place, set(record), example


def _where(file: Path, place: str) -> str:
    return f"{file}, {place}" if place else str(file)


def _names(columns: Mapping[str, str]) -> Names:
    return COLUMNS | {field: (plain_name(column),) for field, column in columns.items()}


def _sources(path: Path, names: Names, repairs: Repairs) -> Iterator[Source]:
    files = [path] if path.is_file() else sorted(p for p in path.rglob("*") if p.is_file())
    files = [file for file in files if not file.name.startswith(".")]
    summaries: dict[Path, list[Path]] = {}
    for file in files:
        if path.is_dir() and (match := _SUMMARY_FILE.fullmatch(file.name)):
            summaries.setdefault(file.with_name(match.group(1)), []).append(file)
    for file in files:
        # In a folder, `train.jsonl` and `train/a.txt` name their split.
        parts = file.relative_to(path).with_suffix("").parts if path.is_dir() else ()
        if file.suffix.lower() in SUFFIXES:
            split = next((part for part in parts if part.lower() in SPLITS), "")
            for place, record in read_records(
                file, names["text"], [c for aliases in names.values() for c in aliases]
            ):
                yield (
                    file,
                    place,
                    record | {"split": record.get("split") or split} if split else record,
                )
        elif path.is_file() or (
            file.suffix.lower() == ".txt" and not _SUMMARY_FILE.match(file.name)
        ):
            summary_files = summaries.pop(file.with_suffix(""), [])
            record = {
                "id": file.stem,
                "text": read_text(file),
                "summaries": [read_text(summary) for summary in summary_files],
                "split": next((part for part in parts[:-1] if part.lower() in SPLITS), ""),
            }
            yield file, "", record
        elif not _SUMMARY_FILE.fullmatch(file.name):
            repairs.dropped(file, "", "neither a .txt file nor a table")
    for orphans in summaries.values():
        raise InputError(f"{orphans[0]}: no text file of that name lies beside this summary")


def _example(record: Record, names: Names, where: str, number: str, language: str) -> Example:
    def field(name: str) -> object:
        # Only a null defers to the next name: an empty `text` does not make `source` the text.
        value = next((record[c] for c in names[name] if record.get(c) is not None), None)
        return None if value in ("", []) else value

    if not any(column in record for column in names["text"]):
        raise InputError(
            f"{where}: no {' or '.join(map(repr, names['text'][:2]))} field among "
            f"{', '.join(record)}; name the right one under corpus.columns, or with --column"
        )
    body = field("text")
    parts = texts(body, where)
    check_length(where, sum(map(len, parts)))
    if parts == [body]:
        already_split = record.get("sentences") == body
        parts = parts[0].split("\n") if already_split else split_sentences(parts[0], language)
    sentences = [" ".join(part.split()) for part in parts]
    # A blank among given sentences stays, so that indices are those of the user's list.
    sentences = sentences if any(sentences) else []
    check_length(where, 0, len(sentences))
    split = str(field("split") or "").strip().lower()
    if split and split not in SPLITS:
        raise InputError(f"{where}: {unknown('split', split, SPLITS)}")
    # A spreadsheet holds further references in columns such as `summary 2`.
    numbered = re.compile(rf"(?:{'|'.join(map(re.escape, names['summaries']))}) ?\d+")
    cells = [field("summaries"), *(record[c] or None for c in record if numbered.fullmatch(c))]
    summaries = [text for cell in cells for text in texts(cell, where)]
    name = field("id")
    return Example(
        Document(
            number if name is None else str(name).strip(), sentences, str(field("title") or "")
        ),
        references=[
            Reference("\n".join(split_sentences(text, language)), annotator=f"{rank:02}")
            for rank, text in enumerate(summaries, 1)
        ],
        split=SPLITS.get(split, ""),
    )
