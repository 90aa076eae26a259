"""Finding a paper's citances."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sumlab.api.checking import MetricLike
from sumlab.api.methods import language_of
from sumlab.citations.entailment_model import model_for
from sumlab.citations.finding import with_citances
from sumlab.citations.linking import link_paper
from sumlab.core.errors import wrong_type


def citances(
    paper: str | Path,
    citing: str | Path | Iterable[str | Path],
    *,
    model: str | Path | None = None,
    system: str = "sumlab",
    metric: MetricLike = "support",
    language: str | None = None,
    encoding: str | None = None,
) -> list[dict[str, Any]]:
    """Find the sentences in which other papers cite a paper, and what each refers to in it.

    A file that cannot be read, or that does not cite the paper, gives a warning. It is an error
    only if no citance is found at all.

    Parameters
    ----------
    paper : str or Path
        The cited paper's file: PDF, TEI, JATS, S2ORC, HTML, Markdown, LaTeX or text.
    citing : str, Path, or a list of these
        The citing papers' files, or folders of them.
    model : str or Path, optional
        "pretrained", or a finished study's folder. Without one, BM25 links, and gives no facets.
    system : str
        Which of the model's systems links.
    metric : str, dict or Metric
        What the verdicts rest on: "support", or "entailment", which adds a model.
    language : str, optional
        An ISO 639-1 code or an English name. The default is English, or the model's language.
    encoding : str, optional
        The encoding of the text files. The default is UTF-8.

    Returns
    -------
    list of dict
        The citances, as `sumlab link --json` gives them. Each has its `id`, its text as `citance`,
        the citing file's name as `paper`, its `facets`, the cited `sentences`, and a `verdict`.
        That is no proof; docs/citations.md says how often it is wrong.

    Examples
    --------
    >>> import pathlib, sumlab
    >>> _ = pathlib.Path("moss.md").write_text('''# Moss keeps a flat roof cool in summer
    ... We grew it on ten roofs. Those roofs were four degrees cooler.''')
    >>> _ = pathlib.Path("towns.md").write_text('''# Cooler towns
    ... Towns are hot. Moss makes roofs four degrees cooler [1].
    ... ## References
    ... [1] A. Lind. Moss keeps a flat roof cool in summer. Roofs, 2019.''')
    >>> (found,) = sumlab.citances("moss.md", ["towns.md"])
    >>> found["paper"], found["citance"]
    ('towns', 'Moss makes roofs four degrees cooler [1].')
    """
    paths = (
        list(citing) if isinstance(citing, Iterable) and not isinstance(citing, str) else [citing]
    )
    for name, path in (("paper", paper), *(("citing", path) for path in paths)):
        if not isinstance(path, str | Path):
            raise wrong_type(name, "the path of a file", path)
    code = language_of(model, language)
    document = with_citances(Path(paper), list(map(Path, paths)), code, encoding)
    study = Path(model) if model else None
    return link_paper(document, code, study, system, entailment=model_for(metric, code)).citances
