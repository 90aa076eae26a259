"""Where people's ratings come from: a built-in set, a table, or a data frame."""

from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError, listed
from sumlab.core.plugins.registry import plugin_class, plugin_names
from sumlab.corpora._rated_summaries import RatedSummaries
from sumlab.corpora.preparing.fetch import check_unchanged
from sumlab.judgments.reading import Judgment, judgments_in, read_judgments
from sumlab.reading.columns import Columns
from sumlab.reading.frames import frame_records, is_frame
from sumlab.workflow.corpus_source import CorpusSource


def judgments_named(
    given: Any, columns: Columns | None = None, encoding: str | None = None
) -> tuple[list[Judgment], str]:
    """With whom they are by, if they are built in."""
    if is_frame(given):
        return judgments_in(frame_records(given), "the data frame", columns), ""
    if Path(given).is_file():
        return read_judgments(Path(given), columns, encoding), ""
    names = [
        n for n in plugin_names("corpora") if issubclass(plugin_class("corpora", n), RatedSummaries)
    ]
    if (name := str(given).lower()) not in names:
        raise InputError(f"{given}: no such file, and none of {listed(names)}")
    if columns or encoding:
        raise InputError(f"{name} is built in, so columns and an encoding cannot apply")
    source = CorpusSource({"corpus": {"format": name}})
    source.fetch()
    corpus, download = source.corpus, source.declaration.download
    assert isinstance(corpus, RatedSummaries) and download and source.path
    check_unchanged(download, source.path, is_own_copy=False)
    return judgments_in(corpus.ratings(source.path), name), f"The ratings are by {corpus.citation}."
