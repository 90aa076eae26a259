"""Checking a manuscript's citations."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sumlab.api.checking import MetricLike
from sumlab.citations.cited_papers import check_manuscript
from sumlab.core.errors import wrong_type
from sumlab.text.language_codes import language_code


def check_citations(
    manuscript: str | Path,
    papers: str | Path | Iterable[str | Path],
    metric: MetricLike | None = None,
    *,
    language: str | None = None,
    encoding: str | None = None,
) -> list[dict[str, Any]]:
    """Give each citation of a manuscript its evidence in the cited paper, and a verdict.

    A verdict tells you where to look first. It is no proof: about four in ten verdicts are
    wrong, and docs/citations.md has the measured rates. A file that cannot be read, an
    unknown key and a missing paper each give a warning.

    Parameters
    ----------
    manuscript : str or Path
        A LaTeX file with its .bib or .bbl beside it, or a paper in any other format.
    papers : str, Path, or a list of these
        The cited papers' files, or folders of them. They are matched by DOI or title.
    metric : str, dict or Metric, optional
        "support" compares words and numbers. "entailment" adds a model, which it downloads if need
        be; a map with `metric` and `model` names another. By default, the model is used if it is
        on this machine already. Without it, the check goes on, with a warning.
    language : str, optional
        An ISO 639-1 code or an English name. The default is English.
    encoding : str, optional
        The encoding of the text files. The default is UTF-8.

    Returns
    -------
    list of dict
        One for each sentence and each work that it cites, the most doubtful first. It has the
        sentence's `text`, the `reference`, the `paper`'s file name without its suffix, the texts
        of the `evidence`, a `score` from 0 to 1, and a `verdict`: "supported", "doubtful",
        "no-evidence" or "no-paper". The last of these come last, with None for paper and score.

    Examples
    --------
    >>> import pathlib, sumlab
    >>> _ = pathlib.Path("moss.md").write_text('''# Moss keeps a flat roof cool in summer
    ... We grew it on ten roofs. Those roofs were four degrees cooler.''')
    >>> _ = pathlib.Path("draft.md").write_text('''# Cooler towns
    ... Moss makes roofs four degrees cooler [1]. Otters avoid noisy harbours [1].
    ... ## References
    ... [1] A. Lind. Moss keeps a flat roof cool in summer. Roofs, 2019.''')
    >>> for found in sumlab.check_citations("draft.md", ["moss.md"], "support"):
    ...     print(found["verdict"], "-", found["text"])
    no-evidence - Otters avoid noisy harbours [1].
    supported - Moss makes roofs four degrees cooler [1].
    """
    paths = (
        list(papers) if isinstance(papers, Iterable) and not isinstance(papers, str) else [papers]
    )
    for name, path in (("manuscript", manuscript), *(("papers", path) for path in paths)):
        if not isinstance(path, str | Path):
            raise wrong_type(name, "the path of a file", path)
    code = language_code(language)
    found = check_manuscript(Path(manuscript), list(map(Path, paths)), metric, code, encoding)
    return [citation.as_json() for citation in found.citations]
