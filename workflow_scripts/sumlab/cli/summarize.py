"""`sumlab summarize`"""

from argparse import Namespace

from sumlab import summarize
from sumlab.cli.console import STDIN, language_of, print_json, read_examples
from sumlab.core.documents import Document, Summary
from sumlab.core.errors import InputError, warn
from sumlab.methods.aspects.outline import is_a_paper
from sumlab.reading.sources import join_sources
from sumlab.text.language import language


def main(arguments: Namespace) -> None:
    documents = _documents(arguments)
    params = {"position": arguments.equation} if arguments.equation else {}
    if arguments.sentences:
        params["sentences"] = arguments.sentences
    summaries = summarize(
        documents,
        _method(arguments, documents),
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
            found |= {"sources": sources} if any(document.sources) else {}
            print_json(found | ({"parts": summary.parts} if summary.parts else {}))
        else:
            text = _under_headings(summary) if summary.parts else summary.text
            print(text if len(documents) == 1 else f"# {document.id}\n{text}\n")


def _method(arguments: Namespace, documents: list[Document]) -> str | None:
    """None leaves the choice to the API."""
    named = [name for name in ("method", "model", "query", "equation") if getattr(arguments, name)]
    if arguments.structured and named:
        raise InputError(f"--structured is a method of its own, so it cannot go with --{named[0]}")
    if arguments.structured or (not named and _is_one_english_paper(arguments, documents)):
        return "structured"
    return arguments.method or ("genetic" if arguments.equation else None)


def _is_one_english_paper(arguments: Namespace, documents: list[Document]) -> bool:
    if len(documents) != 1 or language_of(arguments) != "en":
        return False
    (document,) = documents
    is_foreign = language("en").is_foreign(" ".join(document.sentences[:100]))
    return is_a_paper(document) and not (document.query or is_foreign)


def _under_headings(summary: Summary) -> str:
    """A part for which nothing was found, or had room, is left out."""
    line_of = dict(zip(summary.sentences, summary.text.split("\n"), strict=False))
    return "\n\n".join(
        "\n".join([f"{name.capitalize()}:", *(line_of[position] for position in positions)])
        for name, positions in summary.parts.items()
        if positions
    )


def _documents(arguments: Namespace) -> list[Document]:
    paths = arguments.files or [STDIN]
    documents = [example.document for path in paths for example in read_examples(arguments, path)]
    if len(paths) > 1:
        if len(documents) > len(paths):
            raise InputError("files that are summarized together must hold one document each")
        documents = [join_sources("+".join(document.id for document in documents), documents)]
    return documents
