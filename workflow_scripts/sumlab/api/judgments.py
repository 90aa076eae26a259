"""Setting metrics against people's ratings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from sumlab.api.keywords import (
    ScoringKeywords,
    check_table_options,
    count_of,
    explains_scoring,
    scoring_of,
)
from sumlab.core.errors import wrong_type
from sumlab.evaluation.design import RESAMPLES
from sumlab.evaluation.metric_specs import Metrics, as_entries
from sumlab.judgments.correlating import Correlations, correlate_judgments
from sumlab.judgments.sources import judgments_named
from sumlab.reading.in_memory import list_of

if TYPE_CHECKING:
    import pandas


@explains_scoring
def correlate(
    judgments: "str | Path | pandas.DataFrame",
    metrics: Metrics | None = None,
    *,
    criteria: Sequence[str] = (),
    by: str | None = None,
    resamples: int = RESAMPLES,
    columns: Mapping[str, Any] | None = None,
    encoding: str | None = None,
    **scoring: Unpack[ScoringKeywords],
) -> "pandas.DataFrame":
    """Measure how well metrics agree with people's ratings of the same summaries.

    Parameters
    ----------
    judgments : str, Path or data frame
        A table with a row for each summary and rater. It has `id`, `system` and a number for each
        criterion. To compute a metric, it also needs `summary`, and `references` or `text`. The
        names "summeval", "realsumm", "qags-cnn", "qags-xsum", "summedits", "wice" and
        "citation-integrity" stand for built-in ratings.
    metrics : list, optional
        Columns of the table, measures such as "rouge1_recall", or anything that `compare` takes.
        The default is ROUGE-1, -2, -L and -SU4. The others are tested against the first.
    criteria : list of str, optional
        The columns of ratings to use. The default is all of them.
    by : str, optional
        A column of the table. Each of its values also gets rows, with that value as their `slice`.
    resamples : int
        The number of bootstrap samples for an interval.
    columns : dict, optional
        Your names for the fields, such as {"system": "model", "rater": "who"}.
    encoding : str, optional
        The encoding of the file. The default is UTF-8.
    **scoring
        The rules of scoring, which are listed below. Their defaults are a study's.

    Returns
    -------
    pandas.DataFrame
        A row for each `metric`, `criterion`, `level` and `coefficient`, with the `value`, its 95%
        interval from `ci_low` to `ci_high`, and `p` against the first metric. It counts the
        `summaries`, `documents`, `systems` and `groups`, and gives a `reason` where a figure is
        undefined. Ratings of two values also have the coefficients "auc" and "balanced-accuracy".
        The `threshold` of the second is chosen on the rows whose `split` is not the test split, and
        those rows are then in no figure. Without splits, it is chosen on other folds. `reversed`
        says that low scores stood for the higher rating there.

    Examples
    --------
    >>> import pandas, sumlab
    >>> rated = pandas.DataFrame(
    ...     {"id": [1, 1, 1], "system": ["a", "b", "c"], "mine": [1, 2, 3], "quality": [1, 5, 4]}
    ... )
    >>> found = sumlab.correlate(rated, ["mine"])
    >>> found.query("level == 'global' and coefficient == 'spearman'")["value"].round(2).tolist()
    [0.5]
    """
    import pandas

    found = correlations(judgments, metrics, criteria, by, resamples, columns, encoding, scoring)
    return pandas.DataFrame(found.rows)


def correlations(
    judgments: Any,
    metrics: Metrics | None,
    criteria: Sequence[str],
    by: str | None,
    resamples: int,
    columns: Mapping[str, Any] | None,
    encoding: str | None,
    scoring: Mapping[str, Any],
) -> Correlations:
    """With each summary's score and rating, which the command's page plots."""
    rules, resamples = scoring_of(scoring), count_of("resamples", resamples)
    check_table_options(columns, encoding)
    several = [criteria] if isinstance(criteria, str) else () if criteria is None else criteria
    criteria = list_of(several, "criteria", "a list of columns' names", str)
    if not isinstance(by, str | None):
        raise wrong_type("by", "the name of one column", by)
    rows, credit = judgments_named(judgments, columns, encoding, [by] if by else [])
    found = correlate_judgments(rows, as_entries(metrics), criteria, rules, resamples, by)
    found.notes = [*filter(None, [credit, *found.notes])]
    return found
