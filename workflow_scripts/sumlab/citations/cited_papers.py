"""A manuscript's citations, each against the paper that it cites."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.citations.entailment_model import model_for
from sumlab.citations.error_rates import caveat
from sumlab.citations.manuscripts import (
    Citation,
    Entry,
    Manuscript,
    matching_paper,
    paper_files,
    read_manuscript,
    read_papers,
)
from sumlab.core.documents import Document
from sumlab.core.errors import InputError, warn
from sumlab.metrics.faithfulness.claims import Claim, claim_at, marks_with
from sumlab.metrics.faithfulness.verdicts import Judged, Verdict, asides_of, judge_claims, passages
from sumlab.text.language import Language, language


class Evidence(NamedTuple):
    place: str  # a section, or a kind of aside such as a caption
    text: str


class CheckedCitation(NamedTuple):
    """One sentence with one of the works that it cites."""

    text: str
    section: str
    reference: str
    paper: str | None = None
    verdict: Verdict = "no-paper"
    score: float | None = None
    evidence: Sequence[Evidence] = ()
    remarks: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "reference": self.reference,
            "paper": self.paper,
            "evidence": [each.text for each in self.evidence],
            "score": self.score,
            "verdict": self.verdict,
        }


class CheckedManuscript(NamedTuple):
    title: str
    citations: list[CheckedCitation]  # the most doubtful first, and the unchecked ones last
    problems: list[str]
    caveat: str


class _Cited(NamedTuple):
    citation: Citation
    entry: Entry | None  # None where the bibliography lacks it
    mark: str
    claim: Claim


def check_manuscript(
    path: Path, papers: Sequence[Path], metric: object, code: str, encoding: str | None = None
) -> CheckedManuscript:
    """It warns of each file or reference that is of no use, and goes on."""
    manuscript = read_manuscript(path, code, encoding)
    files = [file for file in paper_files(papers) if file.resolve() != path.resolve()]
    cited = [each for citation in manuscript.citations for each in _cited(citation, language(code))]
    if not cited:
        raise InputError("; ".join(manuscript.problems) or f"{path}: found no citation")
    model = model_for(metric, code)
    read, unread = read_papers(files, code, encoding)
    entries = dict.fromkeys(each.entry for each in cited if each.entry)
    found = {entry: paper for entry in entries if (paper := matching_paper(entry, read))}
    problems = [*manuscript.problems, *unread]
    problems += [f"no paper was found for: {e.reference}" for e in entries if e not in found]
    problems += _uncited(read, list(found.values()))
    for line in problems:
        warn(line)
    sources = [found[each.entry].document if each.entry in found else None for each in cited]
    pairs = [(each.claim, source) for each, source in zip(cited, sources, strict=True) if source]
    judged = iter(judge_claims(pairs, code, model))
    checked = [
        _checked(each, source, next(judged)) if source else _unchecked(each)
        for each, source in zip(cited, sources, strict=True)
    ]
    checked.sort(key=lambda each: (each.score is None, each.score))
    title = manuscript.document.title or path.name
    return CheckedManuscript(title, checked, problems, caveat("citation", bool(model), code))


def _cited(citation: Citation, language: Language) -> Iterator[_Cited]:
    by_span = {(mark.start, mark.end): mark.entries for mark in citation.marks}
    for span, entries in by_span.items():
        together = marks_with(citation.text, list(by_span), span, language)
        papers = sum(len(by_span[other]) or 1 for other in together)
        claim = Claim(claim_at(citation.text, list(by_span), span, language), papers)
        for entry in entries or [None]:
            yield _Cited(citation, entry, citation.text[slice(*span)], claim)


def _uncited(read: Sequence[Manuscript], found: Sequence[Manuscript]) -> list[str]:
    """A title that was misread would otherwise pass for a missing paper."""
    paths = {paper.path for paper in found}
    return [
        f"{paper.path}: fits no cited reference, by its title '{paper.document.title}' or its DOI"
        for paper in read
        if paper.path not in paths
    ]


def _unchecked(cited: _Cited) -> CheckedCitation:
    text, section = cited.citation.text, cited.citation.section
    if not cited.entry:
        return CheckedCitation(text, section, cited.mark, remarks=["The bibliography lacks it."])
    remark = "The cited paper is not among those that could be read."
    return CheckedCitation(text, section, cited.entry.reference, remarks=[remark])


def _checked(cited: _Cited, paper: Document, judged: Judged) -> CheckedCitation:
    places = [*paper.sections, *(aside.kind for aside in asides_of(paper))]
    texts, signs, remarks = passages(paper), judged.signs, []
    if len(cited.citation.entries) > 1:
        remarks.append(f"Checked for this part: {signs.claim}")
    if signs.wrong_numbers:
        remarks.append(f"The paper does not bear out: {'; '.join(signs.wrong_numbers)}")
    if signs.is_denied:
        remarks.append("The claim or its evidence denies what the other says.")
    return _unchecked(cited)._replace(
        paper=paper.id,
        verdict=judged.verdict,
        score=judged.score,
        evidence=[Evidence(places[position], texts[position]) for position in signs.evidence],
        remarks=remarks,
    )
