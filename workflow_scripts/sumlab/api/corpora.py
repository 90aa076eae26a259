"""Reading a corpus outside a study."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sumlab.api.keywords import check_table_options
from sumlab.core.documents import Example
from sumlab.core.errors import InputError, wrong_type
from sumlab.corpora.preparing.read import read_frame
from sumlab.reading.frames import is_frame
from sumlab.workflow.config import load_config
from sumlab.workflow.corpus_source import CorpusSource

if TYPE_CHECKING:
    import pandas


def read_corpus(
    path: "str | Path | pandas.DataFrame | None" = None,
    *,
    format: str | None = None,
    hub: str | None = None,
    config: str | None = None,
    revision: str | None = None,
    columns: Mapping[str, Any] | None = None,
    language: str | None = None,
    limit: int | None = None,
    summary_lists: Literal["references", "sentences"] | None = None,
    encoding: str | None = None,
    citances: Literal["find"] | None = None,
) -> list[Example]:
    """Read a corpus, with the sentences, references and splits that a study would give it.

    Parameters
    ----------
    path : str, Path or data frame, optional
        A table, a paper, a text, or a folder of these. Without a path or a format, it is ACLSum.
    format : str, optional
        The name of a built-in corpus, such as "scitldr", or the path of a Python file that reads
        yours. By default the path decides.
    hub, config, revision : str, optional
        In place of a path: a data set on the Hugging Face hub as "owner/name", or a clone's folder;
        its configuration; and its branch, tag or commit. It needs the `datasets` library.
    columns : dict, optional
        Your names for the fields, such as {"text": "body", "summaries": "gist"}.
    language : str, optional
        An ISO 639-1 code or an English name. The default is English.
    limit : int, optional
        The most documents that are read of each split.
    summary_lists : {"references", "sentences"}, optional
        Whether a list of texts in a table holds several references, or the sentences of one.
    encoding : str, optional
        The encoding of the text files. The default is UTF-8.
    citances : {"find"}, optional
        Gives each paper of a folder, as its `queries`, the sentences in which the others cite it.

    Returns
    -------
    list of Example
        Each has its `document`, its `references`, its `links` and its `split`. Its `fields`
        are the record's other columns. The references are cut into sentences already, so a later
        `sentence_breaks="lines"` finds those as lines.

    Examples
    --------
    >>> import pandas, sumlab
    >>> frame = pandas.DataFrame({"body": ["It rained. We left."], "gist": ["We left."]})
    >>> (example,) = sumlab.read_corpus(frame, columns={"text": "body", "summaries": "gist"})
    >>> example.document.sentences, example.summaries()
    (['It rained.', 'We left.'], ['We left.'])
    """
    if not (path is None or is_frame(path) or isinstance(path, str | Path)):
        raise wrong_type("path", "the path of a corpus, or a data frame", path)
    check_table_options(columns, encoding, summary_lists)
    section = {
        "path": str(path) if not is_frame(path) and path else None,
        "format": format,
        "hub": hub and str(hub),
        "config": config,
        "revision": revision,
        "columns": columns or {},
        "limit": limit,
        "summary_lists": summary_lists,
        "encoding": encoding,
        "citances": citances,
    }
    overlay = {"corpus": section, "language": language}
    if is_frame(path):
        if hub or config or revision:
            raise InputError("give a data frame or `hub`, and not both")
        whole = load_config(overlay)
        examples = list(read_frame(path, whole.corpus.model_dump(), whole.language).examples)
    else:
        examples = CorpusSource(overlay).read()
    for example in examples:
        example.references = [replace(each, is_in_lines=True) for each in example.references]
    return examples
