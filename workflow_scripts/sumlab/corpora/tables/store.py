"""The corpus tables. Test gold lies in a folder of its own, which no method's rule is given."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from sumlab.core.documents import Document, Example, Link, Query, Reference
from sumlab.core.tables import INTEGER, INTEGERS, TEXT, TEXTS, PathLike, Table, read_remarks
from sumlab.corpora.tables.parts import PARTS, UNSEEN, gold_folder, training_part
from sumlab.formats.contents import Contents, Repairs

DOCUMENTS = Table("documents", {"document_id": TEXT}, {"split": TEXT, "title": TEXT})
SENTENCES = Table(
    "sentences",
    {"document_id": TEXT, "position": INTEGER},
    {"sid": TEXT, "section": TEXT, "kind": TEXT, "text": TEXT},
)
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
BACKGROUND = Table("background", {"text_id": TEXT}, {"text": TEXT})
REPAIRS = Table("repairs", dict.fromkeys(["file", "record", "action", "reason"], TEXT), {})
FOLDS = Table("folds", {"document_id": TEXT}, {"fold": INTEGER})


def write_corpus(corpus: Contents, folder: Path, validation: str = "cross") -> None:
    """Everything but the test gold."""
    documents = [example.document for example in corpus.examples]
    DOCUMENTS.write(
        folder / "documents.parquet",
        (
            {"document_id": e.document.id, "split": e.split, "title": e.document.title}
            for e in corpus.examples
        ),
        validation=validation,
    )
    SENTENCES.write(
        folder / "sentences.parquet",
        (
            dict(zip(SENTENCES.schema.names, (d.id, position, *fields), strict=True))
            for d in documents
            for position, fields in enumerate(
                zip(d.sids, d.sections, d.kinds, d.sentences, strict=True)
            )
        ),
    )
    QUERIES.write(
        folder / "queries.parquet",
        (
            {"document_id": d.id, "position": position, "query_id": query.id, **asdict(query)}
            for d in documents
            for position, query in enumerate(d.queries)
        ),
    )
    BACKGROUND.write(
        folder / "background.parquet",
        ({"text_id": name, "text": text} for name, text in corpus.background.items()),
    )
    (folder / "stopwords.txt").write_text("\n".join(sorted(corpus.stopwords)), "utf-8")
    _write_repairs(corpus.repairs, folder / "repairs.parquet")
    _write_gold([e for e in corpus.examples if e.split not in UNSEEN["test"]], folder / "gold/dev")


def write_test_gold(examples: Sequence[Example], repairs: Repairs, folder: Path) -> None:
    _write_gold([example for example in examples if example.split == "test"], folder)
    _write_repairs(repairs, folder / "repairs.parquet")


def _write_gold(examples: Sequence[Example], folder: Path) -> None:
    ANNOTATIONS.write(
        folder / "annotations.parquet",
        ({"document_id": e.document.id, **asdict(link)} for e in examples for link in e.links),
    )
    REFERENCES.write(
        folder / "references.parquet",
        ({"document_id": e.document.id, **asdict(r)} for e in examples for r in e.references),
    )


def _write_repairs(repairs: Repairs, path: PathLike) -> None:
    REPAIRS.write(path, (repair._asdict() for repair in set(repairs.rows)))


class CorpusTables:
    """Reads documents back from a `corpus/` folder, given the path of its documents table."""

    def __init__(self, documents: PathLike) -> None:
        self.folder = Path(documents).parent
        self._rows = {row["document_id"]: row for row in DOCUMENTS.read(documents)}
        self.validation: str = read_remarks(documents).get("validation", "cross")
        self.training_part = training_part(self.validation)

    def ids(self, part: str) -> list[str]:
        splits = PARTS[self.validation][part]
        return [name for name, row in self._rows.items() if row["split"] in splits]

    def shard(self, part: str, number: int, size: int) -> list[str]:
        return self.ids(part)[number * size : (number + 1) * size]

    def split(self, document_id: str) -> str:
        return self._rows[document_id]["split"]

    def folds(self) -> dict[str, int]:
        return {r["document_id"]: r["fold"] for r in FOLDS.read(self.folder / "folds.parquet")}

    def background(self) -> list[str]:
        """Without the text of validation documents, where those are held out."""
        held_out = set(self.ids("dev")) - set(self.ids(self.training_part))
        rows = BACKGROUND.read(self.folder / "background.parquet")
        return [row["text"] for row in rows if row["text_id"] not in held_out]

    def documents(self, ids: Sequence[str]) -> list[Document]:
        found = {name: Document(name, [], self._rows[name]["title"]) for name in ids}
        columns = SENTENCES.arrow(self.folder / "sentences.parquet", ids).to_pydict()
        for name, _, sid, section, kind, text in zip(*columns.values(), strict=True):
            document = found[name]
            document.sids.append(sid)
            document.sections.append(section)
            document.kinds.append(kind)
            document.sentences.append(text)
        for row in QUERIES.read(self.folder / "queries.parquet", ids):
            found[row["document_id"]].queries.append(Query(*(row[c] for c in QUERIES.values)))
        return list(found.values())

    def examples(self, ids: Sequence[str], part: str = "dev") -> list[Example]:
        """Documents with the gold of `part`."""
        gold = self.folder / gold_folder(part)
        found = {d.id: Example(d, split=self.split(d.id)) for d in self.documents(ids)}
        for row in ANNOTATIONS.read(gold / "annotations.parquet", ids):
            found[row["document_id"]].links.append(
                Link(row["query_id"], (*row["sentences"],), (*row["facets"],), row["annotator"])
            )
        for row in REFERENCES.read(gold / "references.parquet", ids):
            found[row["document_id"]].references.append(
                Reference(row["text"], row["kind"], row["annotator"])
            )
        return list(found.values())
