"""A data set on the Hugging Face hub, or a clone of one, through the `datasets` library."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example
from sumlab.core.errors import InputError, listed, warn
from sumlab.corpora import Corpus, CorpusDeclaration, Reading

NEEDS_THE_LIBRARY = (
    "corpus.hub needs the `datasets` library: run `make install` or `pip install '.[hub]'` in the "
    "checkout, or add `--sdm conda`"
)


class Hub(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            environment="hub", named_after_path=True, cuts_references=True, threads=8
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        from sumlab.reading.corpus import examples_of
        from sumlab.reading.folders import raw_documents_in_table

        reader, parts = reading.record_reader(), _load(reading)
        raw_documents = (
            raw
            for name, split in _splits(list(parts), reading).items()
            for raw in raw_documents_in_table(
                reading.path / name, _records(parts[name], split, reading), reader
            )
        )
        return examples_of(raw_documents, reader, reading.repairs, reading.workers)


def _load(reading: Reading) -> Any:
    """The commit is settled first, so that the one that is recorded is the one that is read."""
    try:
        import datasets
        from huggingface_hub import HfApi
    except ImportError:
        raise InputError(NEEDS_THE_LIBRARY) from None

    name, wanted = reading.path.as_posix(), reading.revision
    datasets.disable_progress_bars()
    try:
        if reading.path.is_dir():
            reading.revision = _commit_of_a_clone(reading.path, wanted)
            return datasets.load_dataset(name, reading.config or None)
        if not _is_a_commit(wanted):
            reading.revision = HfApi().dataset_info(name, revision=wanted or None).sha or ""
        return datasets.load_dataset(name, reading.config or None, revision=reading.revision)
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError, datasets.exceptions.DatasetsError) as error:
        cause = " ".join(str(error.__cause__ or error).split())[:400]
        raise InputError(f"corpus.hub: '{name}' cannot be loaded: {cause}") from error


def _is_a_commit(revision: str) -> bool:
    return len(revision) == 40 and all(digit in "0123456789abcdef" for digit in revision)


def _commit_of_a_clone(folder: Path, wanted: str) -> str:
    """A folder that is no clone has none. A study also signs a folder with a hash of its files."""

    def commit(revision: str) -> str:
        command = ["git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.strip()

    is_a_clone = (folder / ".git").exists()
    head = commit("HEAD") if is_a_clone else ""
    if wanted and not (head and commit(wanted) == head):
        raise InputError(f"corpus.revision: {folder} is no clone that has {wanted} checked out")
    return head


def _splits(names: list[str], reading: Reading) -> dict[str, str]:
    """Ours for each of theirs. The hub calls a data set's only part `train`, whatever it is for."""
    from sumlab.reading.splits import SPLITS

    if names == ["train"]:
        return {"train": ""}
    known = {name: name for name in names if name.lower() in SPLITS}
    if not known and len(names) > 1:
        raise InputError(
            f"corpus.hub: none of the splits {listed(names)} is called train, validation or test"
        )
    if known and (others := [name for name in names if name not in known]):
        warn(f"{reading.path}: only train, validation and test are read, and not {listed(others)}")
    return known or {names[0]: ""}


def _records(rows: Any, split: str, reading: Reading) -> Iterator[tuple[str, dict[str, Any]]]:
    """A column of classes holds their names, and not their numbers."""
    from sumlab.reading.records import as_record
    from sumlab.reading.splits import SPLITS

    classes = {name: kind.names for name, kind in rows.features.items() if hasattr(kind, "names")}
    kept = reading.within_limit(range(len(rows)), SPLITS.get(split.lower(), ""))
    for number, row in enumerate(rows.select(kept), 1):
        for name, names in classes.items():
            row[name] = names[row[name]] if row[name] is not None and row[name] >= 0 else None
        record = as_record(row, f"{reading.path}, row {number}")
        yield f"row {number}", record | ({"split": split} if split else {})
