"""Where people's ratings come from: a built-in set, a table, or a data frame."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError, listed, wrong_type
from sumlab.core.plugins.registry import plugin_class, plugin_names
from sumlab.corpora._judged_claims import JudgedClaims
from sumlab.corpora._rated_summaries import RatedSummaries
from sumlab.corpora.preparing.fetch import LocalCopy, check_unchanged
from sumlab.corpora.summedits import SummEdits
from sumlab.judgments.reading import Judgment, judgments_in, read_judgments
from sumlab.reading.columns import Columns
from sumlab.reading.frames import frame_records, is_frame


def judgments_named(
    given: Any,
    columns: Columns | None = None,
    encoding: str | None = None,
    described: Collection[str] = (),
) -> tuple[list[Judgment], str]:
    """With whom they are by, if they are built in. The `described` columns hold no ratings."""
    if is_frame(given):
        return judgments_in(frame_records(given), "the data frame", columns, described), ""
    if not isinstance(given, str | Path):
        raise wrong_type(
            "judgments", "a file, a data frame, or the name of built-in ratings", given
        )
    if Path(given).is_file():
        return read_judgments(Path(given), columns, encoding, described), ""
    kinds = (RatedSummaries, JudgedClaims, SummEdits)
    names = [n for n in plugin_names("corpora") if issubclass(plugin_class("corpora", n), kinds)]
    if (name := str(given).lower()) not in names:
        raise InputError(f"{given}: no such file, and none of {listed(names)}")
    if columns or encoding:
        raise InputError(f"{name} is built in, so columns and an encoding cannot apply")
    corpus = plugin_class("corpora", name)()
    copy = LocalCopy(corpus.declare().download)
    copy.fetch()
    check_unchanged(copy.download, copy.path, is_own_copy=False)
    judgments = judgments_in(corpus.ratings(copy.path), name, described=described)
    return judgments, f"The ratings are by {corpus.citation}."
