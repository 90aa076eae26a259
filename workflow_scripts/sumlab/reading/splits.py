"""The names of splits, in a field or in a path, and which tables make up one split."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from sumlab.core.errors import InputError
from sumlab.reading.files import uncompressed

# It stands for validation beside a test split, and otherwise for test; see `with_eval_settled`.
EVAL = "eval"
SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "valid", "val", "dev", "development"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
    **dict.fromkeys(["eval", "evaluation"], EVAL),
}
REMEDY = "put train, validation or test in each file's name, as a word, or in a `split` field"
# `Notes-TestSet2` has the words Notes, Test and Set.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ENDING = re.compile(r"(data)?sets?$|data$|split$")
# A name that may mean a split, though it does not say which in a way that we know.
_HINT = re.compile(
    r"(?<!la|in|at)(?<!con|pro)test(?!im|am)|(?<!s)train|(?<![a-z])(tst|trn)|valid|(?<!ri|di)eval"
    r"|h[eo]ld.?out|unseen|blind|prueba|prova|тест|测试|測試|テスト|테스트"
)
_SHARD_NUMBER = re.compile(r"(?<=-of-\d{5})-[0-9a-f]+|(?<!of-)(?<![\dv])\d+")


def with_eval_settled(splits: Sequence[str]) -> list[str]:
    meant = "validation" if "test" in splits else "test"
    return [meant if split == EVAL else split for split in splits]


def splits_in_folder(
    root: Path, tables: Sequence[Path], documents: Sequence[Path]
) -> dict[Path, str]:
    """The split of each table and each single document, or "" where its path names none."""
    within = {file: file.relative_to(root) for file in (*tables, *documents)}
    # `test_results.txt` is a title, but `test_1.txt` among `train_1.txt` and its like is not.
    names = {split_in_name(file.name) for file in documents}
    are_names_splits = "" not in names and len(names) > 1
    found = {file: split_in_path(within[file], in_file_name=True) for file in tables}
    found |= {file: split_in_path(within[file], are_names_splits) for file in documents}
    if not any(found.values()) and SPLITS.get(root.resolve().name.lower()) == "test":
        return dict.fromkeys(found, "test")
    _check_tables_belong_together(root, {within[file]: found[file] for file in tables})
    _check_no_split_is_hinted(root, [within[file] for file in tables if not found[file]])
    _check_no_split_is_hinted(root, {within[file].parent for file in documents if not found[file]})
    return found


def split_in_path(path: Path, in_file_name: bool) -> str:
    """`path` starts in the corpus's folder. A table's own name counts, but one text's may not.

    A folder that is just a keyword and the file must agree. Then comes a folder such as `test_set`.
    """
    folders = path.parts[:-1]
    names = [folder for folder in folders if folder.lower() in SPLITS]
    names += [path.name] if in_file_name else []
    said = set(filter(None, map(split_in_name, names)))
    if len(said) > 1:
        said.discard(EVAL)  # as in eval/test.csv
    if len(said) > 1:
        one, other, *_ = sorted(said)
        raise InputError(f"{path}: its path names two splits, {one} and {other}; rename or move it")
    return said.pop() if said else next(filter(None, map(split_in_name, reversed(folders))), "")


def split_in_name(name: str) -> str:
    """Empty where it names none, or several."""
    named = _splits_in(name)
    if len(named) > 1:
        named.discard(EVAL)
    return named.pop() if len(named) == 1 else ""


def _check_tables_belong_together(root: Path, splits: Mapping[Path, str]) -> None:
    """Tables are joined only as the shards of a split, or as plainly distinct parts of a corpus.

    `splits` has each table's, by its path within `root`.
    """
    settled = dict(zip(splits, with_eval_settled([*splits.values()]), strict=True))
    first_of_split: dict[str, Path] = {}
    first_of_name: dict[tuple[str, str], Path] = {}
    for path, split in settled.items():
        twin = first_of_name.setdefault((split, uncompressed(path).stem.lower()), path)
        first = first_of_split.setdefault(split, path)
        is_another_set = split and _shard_set(first) != _shard_set(path)
        if twin != path or is_another_set:
            raise InputError(
                f"{root}: {first if twin == path else twin} and {path} could be parts of one "
                f"{split + ' split' if split else 'corpus'}, or two versions of it. Name one file "
                "or subfolder, or move one away; to join them, number them as in "
                f"{split or 'part'}-1 and {split or 'part'}-2"
            )


def _check_no_split_is_hinted(root: Path, unsplit: Collection[Path]) -> None:
    """Tables without a split are pooled and split anew, which a test set must never be."""
    for path in unsplit:
        name = path.as_posix().lower()
        hints = {match[0] for match in _HINT.finditer(name)} | _splits_in(path.as_posix())
        if any(hint not in other.as_posix().lower() for hint in hints for other in unsplit):
            raise InputError(
                f"{root / path}: its name may mean a split, or the file may be just a part of "
                f"the corpus; {REMEDY}, or rename this one"
            )


def _splits_in(name: str) -> set[str]:
    words = (_ENDING.sub("", word.lower()) for word in _WORD.findall(name))
    return {SPLITS[word] for word in words if word in SPLITS}


def _shard_set(path: Path) -> tuple[Path, str]:
    """What the shards of one split share. In a split's own folder, they may have any names."""
    name = _SHARD_NUMBER.sub("#", path.name.lower()) if split_in_name(path.name) else ""
    return path.parent, name
