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


def protocol_of(task: str, given: Collection[str], queries_from_references: bool) -> str:
    earned = {"toplines": "given-toplines", "gold-spans": "gold-spans"}
    if task != "summarization":
        return strictest(["whole-paper", *(earned[name] for name in given if name in earned)])
    earned["queries"] = "query-guided" if queries_from_references else "with-citances"
    return strictest(["document", *(earned.get(name, name) for name in given)])


def strictest(protocols: Iterable[str]) -> str:
    return max(protocols, key=BY_STRICTNESS.index)
