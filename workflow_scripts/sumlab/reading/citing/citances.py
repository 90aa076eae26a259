"""The sentences in which other papers cite one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sumlab.core.documents import Query
from sumlab.reading.citing.author_year import folded
from sumlab.reading.citing.manuscript import Manuscript
from sumlab.reading.citing.matching import TitleIndex, citations_of, entries_for


class Citances:
    """Those of one paper, numbered from 1."""

    def __init__(self, paper: Manuscript) -> None:
        self.paper, self.queries = paper, list[Query]()
        self._citing: list[Manuscript] = []

    def extend(self, queries: Iterable[Query]) -> None:
        for query in queries:
            number = str(len(self.queries) + 1)
            has_a_name = query.number and query.number != query.id
            self.queries.append(
                replace(query, id=number, number=query.number if has_a_name else number)
            )

    def add(self, citing: Manuscript) -> list[str]:
        """Takes its citances. Returns why it has none, or what is doubtful about them."""
        entries = entries_for(self.paper, citing)
        faults = [f.text for f in citing.faults if any(entry in entries for entry in f.entries)]
        if not entries:
            whole = [fault.text for fault in citing.faults if not citing.entries]
            return whole or [f"does not cite the paper; its bibliography has {_count(citing)}"]
        if first := next((each for each in self._citing if is_a_copy(citing, each)), None):
            return [f"is a copy of {first.path.name}, whose citances count once"]
        if not (found := citations_of(entries, citing)):
            return ["has the paper in its bibliography, but no sentence was found that cites it"]
        self._citing.append(citing)
        self.extend(Query("", citation.text, citing.document.id, mark) for citation, mark in found)
        return faults


def _count(citing: Manuscript) -> str:
    return "1 entry" if len(citing.entries) == 1 else f"{len(citing.entries)} entries"


def is_a_copy(one: Manuscript, other: Manuscript) -> bool:
    """Two papers may share a title, but not their first sentences too."""
    starts = (folded("".join(each.document.sentences[:3])) for each in (one, other))
    return len(set(starts)) == 1 or bool(one.doi and one.doi == other.doi)


def citances_among(papers: Sequence[Manuscript]) -> list[tuple[list[Query], list[str]]]:
    """For each paper: its citances in the others, and what is wrong with its own citations."""
    index, found = TitleIndex(papers), [Citances(paper) for paper in papers]
    remarks = [list[str]() for _ in papers]
    for citing, own_remarks in zip(papers, remarks, strict=True):
        for at in index.candidates(citing.entries):
            if not is_a_copy(citing, papers[at]) and entries_for(papers[at], citing):
                name = papers[at].document.id
                own_remarks += [f"for '{name}': {remark}" for remark in found[at].add(citing)]
    return [(each.queries, own) for each, own in zip(found, remarks, strict=True)]
