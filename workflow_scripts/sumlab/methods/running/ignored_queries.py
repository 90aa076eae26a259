"""Whether a summarizer heeds a document's query, for a command or a call that gives one."""

from collections.abc import Sequence

from sumlab.core.documents import Document
from sumlab.core.errors import InputError, warn
from sumlab.methods.base import Model
from sumlab.methods.running.runner import Inputs, Runner
from sumlab.methods.summarizers import Summarizer

QUERY = "query"  # among what an output was made from
_READERS = (
    "`query`, `query-lexrank` and `query-mmr` do, as do `generate`, unless its prompt lacks "
    "{query}, and an `expected-rouge` that learned from a corpus with queries"
)


def may_read_query(runner: Runner, model: Model, inputs: Inputs) -> bool:
    """By itself or through a system that it needs. A user's method need not declare that."""
    method, declared = runner.method, runner.declaration
    if declared.by_text:
        return False
    if runner.is_users or any(QUERY in output.given for output in inputs.values()):
        return True
    if isinstance(method, Summarizer) and method.reads_query(model):
        return True
    return not {"query", "queries"}.isdisjoint(declared.requires)


def tell_of_ignored_query(name: str, documents: Sequence[Document], is_error: bool) -> None:
    """A baseline is of use on a corpus with queries, but not as the answer to one question."""
    message = f"the summarizer '{name}' does not read the query; {_READERS}"
    if is_error:
        raise InputError(message)
    if any(document.query for document in documents):
        warn(message)
