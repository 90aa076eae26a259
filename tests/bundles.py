"""Changing a bundle as a careless or dishonest author might."""

import json

from sumlab.bundle.archive import CHECKSUMS, as_lines, from_lines, read_archive, write_archive


def edited(bundle, target, name, change):
    """With new checksums, so that only the figures can tell. `change` edits rows in place, or
    gives a new text."""
    files = dict(read_archive(bundle).files)
    del files[CHECKSUMS]
    (name,) = (path for path in files if path.endswith(name))
    if name.endswith(".jsonl"):
        change(rows := from_lines(files[name]))
        files[name] = as_lines(rows)
    elif name.endswith(".json"):
        change(value := json.loads(files[name]))
        files[name] = json.dumps(value)
    else:
        files[name] = change(files[name])
    write_archive(target, files)
    return target
