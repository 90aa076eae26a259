"""The names of splits, in a field or in a path, by the keywords of Hugging Face's `datasets`."""

import re
from pathlib import Path

SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "valid", "val", "dev"], "validation"),
    **dict.fromkeys(["test", "testing", "eval", "evaluation"], "test"),
}


def split_in_path(path: Path, in_file_name: bool) -> str:
    """`path` starts in the corpus's folder. A table's own name counts, but one text's does not.

    A folder that is just a keyword decides, then the file, and then a folder such as `test_set`.
    """
    folders = path.parts[:-1]
    exact = [folder for folder in folders if folder.lower() in SPLITS]
    for name in [*exact[-1:], *([path.name] if in_file_name else []), *reversed(folders)]:
        named = {SPLITS[word] for word in re.findall(r"[a-z]+", name.lower()) if word in SPLITS}
        if len(named) == 1:
            return named.pop()
    return ""
