"""The tables that a run ends with."""

from sumlab.clscisumm.measures import FACETS, LINKING
from sumlab.core.counts import Measure
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.report.terminal import ranked_tables

ROUGE = Measure("rouge2_f1", "ROUGE-2")
DESIGN = Design({"summarization": [ROUGE], "linking": list(LINKING), "facets": list(FACETS)})


def score(task, protocol, reference, metric, system, value):
    scope = {"task": task, "split": "dev", "protocol": protocol, "reference": reference}
    figure = {"value": value, "ci_low": value - 0.01, "ci_high": value + 0.01, "n": 20}
    rest = {"profile": "corrected", "seed": None, "signature": "", "groups": 20, "of": 20}
    return {**scope, "system": system, "metric": metric, **figure, **rest}


LINKS = [
    score("linking", "whole-paper", "", "sentence_f1", name, value)
    for name, value in {"a": 0.1, "b": 0.3}.items()
]
SUMMARIES = [
    score("summarization", "document", "human", "rouge2_f1", "lead", 0.2),
    score("summarization", "query-guided", "human", "rouge2_f1", "guided", 0.4),
]


def printed(scores):
    return ranked_tables(Comparison(scores, [], DESIGN), "papers, dev documents")


def rows_in(table):
    return [line.split()[0] for line in table.splitlines() if line.endswith("]")]


def test_a_study_of_linkers_alone_has_their_ranking():
    assert rows_in(printed(LINKS)) == ["b", "a"]
    assert printed([]) == ""


def test_a_summarizer_that_was_given_more_follows_the_ranked_ones():
    text = printed(SUMMARIES)
    assert rows_in(text) == ["lead", "guided"]
    assert "Not ranked with the others: guided" in " ".join(text.split())


def test_systems_that_share_a_remark_share_its_sentence():
    other = score("summarization", "query-guided", "human", "rouge2_f1", "other", 0.3)
    text = " ".join(printed([*SUMMARIES, other]).split())
    assert text.count("Not ranked") == 1 and "others: guided, other (query-guided" in text


def test_a_second_table_does_not_explain_the_brackets_again():
    text = printed(LINKS + SUMMARIES)
    assert rows_in(text) == ["b", "a", "lead", "guided"]
    assert " ".join(text.split()).count("Brackets hold") == 1
