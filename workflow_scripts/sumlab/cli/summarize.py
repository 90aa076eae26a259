"""`sumlab summarize`"""

import warnings
from argparse import Namespace

from sumlab.api import summarize
from sumlab.cli.console import print_json, read_examples


def main(arguments: Namespace) -> None:
    documents = [example.document for example in read_examples(arguments)]
    params = {"position": arguments.equation} if arguments.equation else {}
    method = arguments.method or (
        "genetic" if params else "sumlab" if arguments.model else "lexrank"
    )
    if arguments.sentences:
        params["sentences"] = arguments.sentences
    summaries = summarize(
        documents,
        method,
        words=arguments.words,
        language=arguments.language,
        model=arguments.model,
        **params,
    )
    for document, summary in zip(documents, summaries, strict=True):
        if not summary.text:
            warnings.warn(
                f"the summary of '{document.id}' is empty: {method} found nothing that fits",
                stacklevel=2,
            )
        if arguments.json:
            print_json({"id": document.id, "summary": summary.text, "sentences": summary.sentences})
        else:
            print(summary.text if len(documents) == 1 else f"# {document.id}\n{summary.text}\n")
