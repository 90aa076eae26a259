"""Protocols. Only systems that were given the same kind of thing are ranked together."""

from collections.abc import Collection, Iterable

# Those that follow from what a system was given. Each has seen more than those before it.
BY_STRICTNESS = (
    "document",
    "whole-paper",
    "with-citances",
    "same-corpus",
    "query-guided",
    "gold-spans",
    "given-toplines",
)
# These have their own tables, but are meant to be tested against the baselines of another protocol.
TESTED_WITH = {"with-citances": "document", "same-corpus": "document"}
# What a system under each protocol saw, as tables say it.
PROTOCOLS = {
    "document": "from the document alone",
    "with-citances": "from the document and its citances",
    "query-guided": "query-guided: these have seen parts of the reference",
    "same-corpus": "with equations fitted on the documents that they are scored on",
    "whole-paper": "on whole papers",
    "gold-spans": "given the gold spans",
    "given-toplines": "given the toplines: these have seen the answer",
    "topline": "extracts chosen with the references in view",
    "agreement": "one annotator against another",
    "sampled-pairs": "on sampled pairs, with folds over pairs",
    "sampled-papers": "on sampled pairs, with folds over papers",
    "sampled-training": "on the very pairs that were trained on, as a diagnostic",
    "split-80-20": "on an 80/20 split of the citances",
}


def protocol_of(task: str, given: Collection[str], queries_from_references: bool) -> str:
    earned = {"toplines": "given-toplines", "gold-spans": "gold-spans"}
    if task != "summarization":
        return strictest(["whole-paper", *(earned[name] for name in given if name in earned)])
    earned["queries"] = "query-guided" if queries_from_references else "with-citances"
    return strictest(["document", *(earned.get(name, name) for name in given)])


def strictest(protocols: Iterable[str]) -> str:
    return max(protocols, key=BY_STRICTNESS.index)
