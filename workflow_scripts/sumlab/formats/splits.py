"""The names of splits, in a field or in a path, such as Hugging Face's `test-00000-of-00002`."""

import re
from pathlib import Path

SPLITS = {
    "train": "train", "training": "train", "test": "test", "testing": "test",
    "validation": "validation", "valid": "validation", "val": "validation", "dev": "validation",
}  # fmt: skip


def split_in_path(path: Path, in_file_name: bool) -> str:
    """`path` starts in the corpus's folder. A table's own name counts, but one text's does not."""
    for folder in path.parts[:-1]:
        if folder.lower() in SPLITS:
            return SPLITS[folder.lower()]
    words = re.findall(r"[a-z]+", path.name.lower()) if in_file_name else []
    named = {SPLITS[word] for word in words if word in SPLITS}
    return named.pop() if len(named) == 1 else ""
