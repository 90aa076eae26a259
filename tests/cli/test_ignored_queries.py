"""No command ignores a query in silence."""

import pytest

import sumlab
from samples import write, write_jsonl
from sumlab.methods.running.ignored_queries import may_read_query
from sumlab.methods.running.runner import Runner
from sumlab.methods.running.system import System

TEXT = "The dam broke in May. Crews came fast. Repairs cost ten million."
QUERY = "What did repairs cost?"
ECHO = """
from sumlab import Summarizer

class Echo(Summarizer):
    def write(self, document, context):
        return document.query
"""


@pytest.mark.parametrize(
    "system",
    [["--model", "pretrained"], ["--method", "lexrank"], ["--method", "lead"], ["--equation", "eq4"]],
)  # fmt: skip
def test_a_query_for_a_system_that_ignores_it_is_an_error(system, sumlab_command):
    code, out, err = sumlab_command("summarize", "--query", QUERY, *system, stdin=TEXT)
    assert (code, out) == (2, "")
    assert "does not read the query; `query`, `query-lexrank` and `query-mmr` do" in err


def test_a_baseline_summarizes_a_corpus_with_queries_and_says_so(tmp_path, sumlab_command):
    path = write_jsonl(tmp_path / "c.jsonl", [{"id": "a", "text": TEXT, "query": QUERY}])
    code, out, err = sumlab_command("summarize", path, "--method", "lead", "--sentences", 1)
    assert (code, out) == (0, "The dam broke in May.\n") and "'lead' does not read" in err


def test_a_users_method_reads_the_query_without_declaring_it(tmp_path, sumlab_command):
    method = write(tmp_path / "echo.py", ECHO)
    found = sumlab_command("summarize", "--query", QUERY, "--method", method, stdin=TEXT)
    assert found == (0, f"{QUERY}\n", "")


def test_a_prompt_without_the_query_is_refused_unpaid_unless_its_extract_reads_it(server):
    documents = [sumlab.Document("d", ["It broke.", "Repairs cost ten."])]
    settings = {"model": "m", "base_url": server.url, "prompt": "{text}", "query": QUERY}
    with pytest.raises(sumlab.InputError, match="'generate' does not read the query"):
        sumlab.summarize(documents, "generate", **settings)
    assert not server.prompts
    sumlab.summarize(documents, "generate", extract="query", **settings)
    assert server.prompts == ["Repairs cost ten."]


@pytest.mark.parametrize("use_query", [True, False])
def test_expected_rouge_reads_the_query_where_it_learned_to(use_query):
    params = {"use_query": use_query}
    runner = Runner(System(family="summarizers", name="e", method="expected-rouge", params=params))
    assert may_read_query(runner, {"locator": object()}, {}) == use_query
