"""The corpus tables. Test gold lies in a folder of its own, which no method's rule is given."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sumlab.core.documents import (
    Aside,
    Document,
    Example,
    Link,
    Listing,
    Query,
    Reference,
    are_row_numbers,
)
from sumlab.core.fields import Fields
from sumlab.core.random_streams import stream_seed
from sumlab.reading.contents import Contents, Repairs
from sumlab.tables import migrations
from sumlab.tables.parquet import (
    INTEGER,
    INTEGERS,
    TEXT,
    TEXTS,
    PathLike,
    Table,
    format_of,
    read_remarks,
    rows_with,
)
from sumlab.tables.parts import (
    PARTS,
    UNSEEN,
    default_validation,
    gold_folder,
    listing_of,
    training_part,
)

DOCUMENTS = Table(
    "documents",
    {"document_id": TEXT},
    {"split": TEXT, "title": TEXT, "order": INTEGER, "query": TEXT, "group": TEXT},
)
SENTENCES = Table(
    "sentences",
    {"document_id": TEXT, "position": INTEGER},
    {"sid": TEXT, "section": TEXT, "kind": TEXT, "text": TEXT, "source": INTEGER},
)
ASIDES = Table("asides", {"document_id": TEXT, "position": INTEGER}, {"kind": TEXT, "text": TEXT})
QUERIES = Table(
    "queries",
    {"document_id": TEXT, "position": INTEGER},
    dict.fromkeys(["query_id", "text", "citing_id", "marker", "number", "source_text"], TEXT),
)
ANNOTATIONS = Table(
    "annotations",
    {"document_id": TEXT, "query_id": TEXT, "annotator": TEXT},
    {"sentences": INTEGERS, "facets": TEXTS},
)
REFERENCES = Table(
    "references", {"document_id": TEXT, "kind": TEXT, "annotator": TEXT}, {"text": TEXT}
)
# A record's other columns, as one JSON object. They lie with the gold, as no method may read them.
FIELDS = Table("fields", {"document_id": TEXT}, {"text": TEXT})
BACKGROUND = Table("background", {"text_id": TEXT}, {"text": TEXT})
REPAIRS = Table("repairs", dict.fromkeys(["file", "record", "action", "reason"], TEXT), {})
FOLDS = Table("folds", {"document_id": TEXT}, {"fold": INTEGER})


def write_corpus(
    corpus: Contents, folder: Path, validation: str | None = "cross", with_test_gold: bool = False
) -> None:
    """Without a `validation`, the corpus's splits decide it."""
    default = default_validation(corpus.placed)
    is_numbered = are_row_numbers(corpus.ids)
    remarks = {"is_numbered": is_numbered, "skipped": corpus.skipped, "revision": corpus.revision}
    remarks |= {"validation": validation or default, "default_validation": default}
    remarks["has_references"] = any(example.references for example in corpus.examples)
    with ExitStack() as stack:
        documents, sentences, asides, queries = (
            stack.enter_context(table.appending(folder / f"{table.name}.parquet", **remarks))
            for table in (DOCUMENTS, SENTENCES, ASIDES, QUERIES)
        )
        add_gold = {"dev": stack.enter_context(_gold_tables(folder / "gold/dev"))}
        if with_test_gold:
            add_gold["test"] = stack.enter_context(_gold_tables(folder / "gold/test"))
            _write_repairs(Repairs(), folder / "gold/test/repairs.parquet")
        for order, example in _by_id(corpus):
            document, count = example.document, len(example.document.sentences)
            key = {"document_id": document.id}
            documents.add_rows([key | vars(document) | {"split": example.split, "order": order}])
            sentences.add_columns(
                document_id=[document.id] * count,
                position=range(count),
                sid=document.sids,
                section=document.sections,
                kind=document.kinds,
                text=document.sentences,
                source=document.sources if any(document.sources) else [0] * count,
            )
            asides.add_rows(
                [key | each._asdict() | {"position": k} for k, each in enumerate(document.asides)]
            )
            queries.add_rows(
                [
                    key | vars(q) | {"position": k, "query_id": q.id}
                    for k, q in enumerate(document.queries)
                ]
            )
            if example.split not in UNSEEN["test"]:
                add_gold["dev"](example)
            elif with_test_gold:
                add_gold["test"](example)
    BACKGROUND.write(
        folder / "background.parquet",
        ({"text_id": name, "text": text} for name, text in corpus.background.items()),
    )
    (folder / "stopwords.txt").write_text("\n".join(sorted(corpus.stopwords)), "utf-8")
    _write_repairs(corpus.repairs, folder / "repairs.parquet")


def write_test_gold(corpus: Contents, folder: Path) -> None:
    with _gold_tables(folder) as add_gold:
        for _, example in _by_id(corpus):
            add_gold(example)
    _write_repairs(corpus.repairs, folder / "repairs.parquet")


def _by_id(corpus: Contents) -> Iterator[tuple[int, Example]]:
    """Each with its place in the corpus's own order."""
    ids, examples = corpus.ids, corpus.examples
    return ((order, examples[order]) for order in sorted(range(len(ids)), key=ids.__getitem__))


@contextmanager
def _gold_tables(folder: Path) -> Iterator[Callable[[Example], None]]:
    with (
        ANNOTATIONS.appending(folder / "annotations.parquet") as annotations,
        REFERENCES.appending(folder / "references.parquet") as references,
        FIELDS.appending(folder / "fields.parquet") as fields,
    ):

        def add_gold(example: Example) -> None:
            key = {"document_id": example.document.id}
            links = sorted(example.links, key=lambda link: (link.query_id, link.annotator))
            annotations.add_rows([key | vars(link) for link in links])
            summaries = sorted(example.references, key=lambda r: (r.kind, r.annotator))
            references.add_rows([key | vars(reference) for reference in summaries])
            if example.fields:
                fields.add_rows([key | {"text": json.dumps(dict(example.fields), default=str)}])

        yield add_gold


def _write_repairs(repairs: Repairs, path: PathLike) -> None:
    REPAIRS.write(path, (repair._asdict() for repair in set(repairs.rows)))


class CorpusTables:
    """Reads documents back from a `corpus/` folder, given the path of its documents table."""

    def __init__(self, documents: PathLike) -> None:
        self.folder = Path(documents).parent
        # It stays in Arrow: a job on one shard must not pay for every document of the corpus.
        self._table = DOCUMENTS.arrow(documents)
        self._remarks = read_remarks(documents)
        self.validation: str = self._remarks["validation"]
        self.has_references: bool = self._remarks["has_references"]
        self.revision: str = self._remarks["revision"]
        self.training_part = training_part(self.validation)

    @property
    def default_validation(self) -> str:
        return self._remarks["default_validation"]

    def ids(self, part: str) -> list[str]:
        return self._rows_of(part)["document_id"].to_pylist()

    def training_sample(self, most: int, *parts: str) -> list[str]:
        """The documents to learn from. The sample is the same for every system and seed."""
        ids = [name for part in parts or [self.training_part] for name in self.ids(part)]
        if len(ids) <= most:
            return ids
        kept = set(sorted(ids, key=lambda name: (stream_seed("sample", name), name))[:most])
        return [name for name in ids if name in kept]

    def in_use(self, part: str, most_of_train: int | None = None) -> list[str]:
        """The train part is never scored, so a study needs only the sample that it learns from."""
        if part == "train" and most_of_train:
            return self.training_sample(most_of_train, part)
        return self.ids(part)

    def listing(self) -> Listing:
        rows = self._table.sort_by("order").select(["document_id", "split"]).to_pydict()
        splits = dict(zip(*rows.values(), strict=True))
        return listing_of(splits, self.validation, self._remarks["is_numbered"])

    def whole_sizes(self) -> dict[str, int | None]:
        """For each part of which a limit left something out: its size in the whole corpus, if
        the corpus has its own splits."""
        skipped, sizes = self._remarks["skipped"], dict[str, int | None]()
        for part in ("dev", "test"):
            if skipped.get(""):
                sizes[part] = None
            elif more := sum(skipped.get(split, 0) for split in PARTS[self.validation][part]):
                sizes[part] = len(self.ids(part)) + more
        return sizes

    def shard(self, part: str, number: int, size: int, most: int | None = None) -> list[str]:
        """Of the whole part, or of its training sample of at `most` that many."""
        if most:
            return self.training_sample(most, part)[number * size : (number + 1) * size]
        return self._rows_of(part)["document_id"].slice(number * size, size).to_pylist()

    def split(self, document_id: str) -> str:
        return self._splits[document_id]

    def folds(self, ids: Sequence[str] | None = None) -> dict[str, int]:
        return _column_by_id(FOLDS.arrow(self.folder / "folds.parquet", ids), "fold")

    def background(self, without: Iterable[str] = ()) -> list[str]:
        """Without the text of these documents, nor that of held-out validation documents."""
        held_out = {*without, *(set(self.ids("dev")) - set(self.ids(self.training_part)))}
        rows = BACKGROUND.read(self.folder / "background.parquet")
        return [row["text"] for row in rows if row["text_id"] not in held_out]

    def documents(self, ids: Sequence[str]) -> list[Document]:
        rows = {
            row["document_id"]: row
            for row in rows_with(self._table, "document_id", ids).to_pylist()
        }
        found = {name: Document(name, [], rows[name]["title"]) for name in ids}
        sentences = SENTENCES.arrow(self.folder / "sentences.parquet", ids)
        start, before = 0, sentences.slice(0, 0)
        for run in sentences["document_id"].value_counts().to_pylist():
            own = sentences.slice(start, run["counts"]).drop_columns(["document_id", "position"])
            start, document = start + len(own), found[run["values"]]
            if not own.equals(before):  # the queries of one text share it in memory
                before, columns = own, own.to_pydict()
            document.sids, document.sections = columns["sid"], columns["section"]
            document.kinds, document.sentences = columns["kind"], columns["text"]
            document.sources = columns["source"]
            document.query, document.group = rows[document.id]["query"], rows[document.id]["group"]
        if self._has("asides"):
            for row in ASIDES.read(self.folder / "asides.parquet", ids):
                found[row["document_id"]].asides.append(Aside(row["kind"], row["text"]))
        for row in QUERIES.read(self.folder / "queries.parquet", ids):
            found[row["document_id"]].queries.append(Query(*(row[c] for c in QUERIES.values)))
        return list(found.values())

    def examples(self, ids: Sequence[str], part: str = "dev") -> list[Example]:
        """Documents with the gold of `part`."""
        gold = self.folder / gold_folder(part)
        splits = _column_by_id(rows_with(self._table, "document_id", ids), "split")
        found = {d.id: Example(d, split=splits[d.id]) for d in self.documents(ids)}
        for row in ANNOTATIONS.read(gold / "annotations.parquet", ids):
            found[row["document_id"]].links.append(
                Link(row["query_id"], (*row["sentences"],), (*row["facets"],), row["annotator"])
            )
        for row in REFERENCES.read(gold / "references.parquet", ids):
            found[row["document_id"]].references.append(
                Reference(row["text"], row["kind"], row["annotator"])
            )
        return list(found.values())

    def to_score(self, ids: Sequence[str], part: str) -> list[Example]:
        """The same with their `fields`, which are for metrics alone."""
        examples, fields = self.examples(ids, part), self.fields(ids, part)
        return [replace(each, fields=fields.get(each.document.id, {})) for each in examples]

    def fields(self, ids: Sequence[str], part: str) -> dict[str, Fields]:
        """By id, for the documents that have any."""
        path = self.folder / gold_folder(part) / "fields.parquet"
        rows = FIELDS.read(path, ids) if self._has("fields") else []
        return {row["document_id"]: Fields(json.loads(row["text"])) for row in rows}

    def _has(self, table: str) -> bool:
        return migrations.corpus_has(table, format_of(self._table.schema))

    def _rows_of(self, part: str) -> pa.Table:
        return rows_with(self._table, "split", PARTS[self.validation][part])

    @cached_property
    def groups(self) -> dict[str, str]:
        """By id, for the documents that have one."""
        return self._where_given("group")

    @cached_property
    def has_citances(self) -> bool:
        """Unlike a document's own query, they are more than its task gives."""
        asked = self._where_given("query")
        groups = QUERIES.stream(self.folder / "queries.parquet", "document_id", "text")
        return any(
            asked.get(r["document_id"]) != r["text"] for rows in groups for r in rows.to_pylist()
        )

    @property
    def has_own_queries(self) -> bool:
        return bool(self._where_given("query"))

    def _where_given(self, column: str) -> dict[str, str]:
        return _column_by_id(self._table.filter(pc.field(column) != ""), column)

    @cached_property
    def _splits(self) -> dict[str, str]:
        return _column_by_id(self._table, "split")


def _column_by_id(table: pa.Table, column: str) -> dict[str, Any]:
    return dict(zip(table["document_id"].to_pylist(), table[column].to_pylist(), strict=True))
