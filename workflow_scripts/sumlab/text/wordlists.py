"""The word lists that a study's tokenizer reads."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sumlab.text.wordnet import read_exceptions


def read_word_lists(files: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """As arguments of `Tokenizer`, from a job's inputs `stop_list` and `exceptions`."""
    arguments: dict[str, Any] = {}
    if files["stop_list"]:
        from sumlab.reading.files import read_words

        arguments["stopwords"] = read_words(files["stop_list"][0])
    if files["exceptions"]:
        arguments["exceptions"] = read_exceptions(Path(files["exceptions"][0]).parent)
    return arguments
