"""`sumlab summarize`"""

from argparse import Namespace

from sumlab import summarize
from sumlab.cli.console import STDIN, print_json, read_examples
from sumlab.core.documents import Document
from sumlab.core.errors import InputError, warn
from sumlab.reading.sources import join_sources


def main(arguments: Namespace) -> None:
    documents = _documents(arguments)
    params = {"position": arguments.equation} if arguments.equation else {}
    method = arguments.method or ("genetic" if arguments.equation else None)
    if arguments.sentences:
        params["sentences"] = arguments.sentences
    summaries = summarize(
        documents,
        method,
        words=arguments.words,
        language=arguments.language,
        model=arguments.model,
        query=arguments.query,
        **params,
    )
    for document, summary in zip(documents, summaries, strict=True):
        if not summary.text:
            warn(f"the summary of '{document.id}' is empty: the method found nothing that fits")
        if arguments.json:
            found = {"id": document.id, "summary": summary.text, "sentences": summary.sentences}
            sources = [document.sources[position] for position in summary.sentences]
            print_json(found | ({"sources": sources} if any(document.sources) else {}))
        else:
            print(summary.text if len(documents) == 1 else f"# {document.id}\n{summary.text}\n")


def _documents(arguments: Namespace) -> list[Document]:
    paths = arguments.files or [STDIN]
    documents = [example.document for path in paths for example in read_examples(arguments, path)]
    if len(paths) > 1:
        if len(documents) > len(paths):
            raise InputError("files that are summarized together must hold one document each")
        documents = [join_sources("+".join(document.id for document in documents), documents)]
    return documents
