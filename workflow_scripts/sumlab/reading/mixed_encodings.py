"""CL-SciSumm and DUC ship some files in UTF-8 and others in Windows-1252, with no word of which.

Only their readers repair that. A user's own files are read in one stated encoding.
"""

from pathlib import Path

from sumlab.reading.files import as_text, read_bytes


def encoding_of(data: bytes) -> str:
    from bs4 import UnicodeDammit  # the Snakefile imports this file

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return found.original_encoding or "utf-8"


def read_repaired(path: Path) -> str:
    data = read_bytes(path)
    return as_text(data, path, encoding_of(data))
