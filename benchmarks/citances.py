"""How many citances are found, how many of those found are right, and what finding them costs.

    python -m benchmarks.citances found TOPICS [dev|test]
    python -m benchmarks.citances right PAPERS
    python -m benchmarks.citances cost TOPICS

TOPICS is CL-SciSumm's `Training-Set-2018` with its `Documents_PDF` folders. The annotations may lie
there too, or in the corpus that SUMLAB_MIRROR has. PAPERS has papers in JATS or TEI, and
perhaps a `NAME.pdf` beside a `NAME.xml`.
"""

import sys
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path

from rapidfuzz import fuzz
from tabulate import tabulate

from sumlab.citations.finding import find_citances
from sumlab.citations.linking import link_paper
from sumlab.citations.manuscripts import Manuscript, matching_paper, read_manuscript
from sumlab.clscisumm.citance_files import read_citances
from sumlab.core.documents import Aside, Document
from sumlab.core.errors import InputError
from sumlab.corpora.preparing.fetch import fetch, find_in_mirror
from sumlab.corpora.scisummnet import REPOSITORY
from sumlab.reading.citing.manuscript import from_prose
from sumlab.reading.contents import Repairs
from sumlab.reading.papers import paper_id, read_paper, read_prose
from sumlab.reading.papers.anchors import with_anchors_apart
from sumlab.reading.papers.entries import parsed
from sumlab.reading.papers.prose import Prose
from sumlab.reading.papers.roles import letters

# The rules were written on the first six.
TOPICS = {
    "dev": ("C00-2123", "C08-1098", "E03-1020", "N01-1011", "P07-1040", "W03-0410"),
    "test": ("C02-1025", "H05-1115", "P05-1004", "W08-2222"),
}
SAME_SENTENCE = 80  # RapidFuzz's partial ratio, over the letters
CITING_PAPERS = 50


def is_the_same(one: str, other: str) -> bool:
    return fuzz.partial_ratio(letters(one), letters(other)) >= SAME_SENTENCE


def found(topics: Path, split: str = "test") -> None:
    """An annotated citance counts if its paper's PDF is there, whether it can be read or not."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        annotated = _with_annotations(topics, Path(scratch))
        for topic in TOPICS[split]:
            pdfs = topics / topic / "Documents_PDF"
            paper = _cited_paper(pdfs / f"{topic}.pdf", annotated / topic)
            ours = []
            with suppress(InputError):  # none is found
                ours = find_citances(paper, [pdfs], "en")
            (file,) = (annotated / topic / "annotation").iterdir()
            gold = [citance.query for citance in read_citances(file, Repairs())]
            gold = [query for query in gold if (pdfs / f"{query.citing_id}.pdf").is_file()]
            hits = sum(
                any(q.citing_id == true.citing_id and is_the_same(q.text, true.text) for q in ours)
                for true in gold
            )
            rows.append([topic, len(ours), len(gold), hits])
    _print_shares(rows, ["topic", "citances", "annotated", "of those, found"])


def right(papers: Path) -> None:
    """Each pair of a sentence and a cited work that the rules find, against the links of the XML.
    The rules get the PDF, and also the XML's own text and references, as they would be printed."""
    headers = ["paper", "links in the XML", "found by the rules", "of those, right"]
    linked = {xml: read_manuscript(xml) for xml in sorted(papers.glob("*.*xml"))}
    pdfs = {xml: papers / f"{paper_id(xml)}.pdf" for xml in linked}
    twins = [(read_manuscript(pdf), linked[xml]) for xml, pdf in pdfs.items() if pdf.is_file()]
    _print_shares([_against_links(*pair) for pair in twins], headers)
    _print_shares([_against_links(_unlinked(xml), true) for xml, true in linked.items()], headers)


def _unlinked(xml: Path) -> Manuscript:
    prose = read_prose(xml, xml.read_bytes(), Repairs())
    assert isinstance(prose, Prose)
    printed = prose._replace(
        paragraphs=[(section, with_anchors_apart(text)[0]) for section, text in prose.paragraphs],
        asides=[Aside(kind, with_anchors_apart(text)[0]) for kind, text in prose.asides],
        entries=[parsed(entry.key, entry.reference) for entry in prose.entries],
    )
    return from_prose("", printed, xml, Repairs(), "en")


def _against_links(ours: Manuscript, true: Manuscript) -> list:
    works = {
        entry: Manuscript(true.path, Document(entry.key, [], entry.title), doi=entry.doi)
        for entry in true.entries
    }
    links = [
        (citation.text, works[entry]) for citation in true.citations for entry in citation.entries
    ]
    work_of = {entry: matching_paper(entry, list(works.values())) for entry in ours.entries}
    # An entry that matches no work would give no citance.
    pairs = [
        (c.text, work_of[entry]) for c in ours.citations for entry in c.entries if work_of[entry]
    ]
    hits = sum(
        any(work is other and is_the_same(text, sentence) for sentence, other in links)
        for text, work in pairs
    )
    return [ours.path.name, len(links), len(pairs), hits]


def cost(topics: Path) -> None:
    """All that `sumlab link` does without a model, against reading the same files."""
    cited = topics / TOPICS["dev"][0] / "Documents_PDF" / f"{TOPICS['dev'][0]}.pdf"
    files = [file for topic in TOPICS["dev"] for file in sorted((topics / topic).rglob("*.pdf"))]
    citing = [file for file in files if file != cited][:CITING_PAPERS]
    read_manuscript(cited)  # loads the libraries
    start = time.process_time()
    for file in (cited, *citing):
        with suppress(InputError):
            read_paper(file, file.read_bytes(), Repairs(), "en")
    reading = time.process_time() - start
    paper = read_manuscript(cited)
    paper.document.queries = find_citances(paper, citing, "en")
    link_paper(paper.document, "en")
    linking = time.process_time() - start - reading
    print(f"CPU time for {len(citing)} citing papers: reading {reading:.1f} s, ", end="")
    print(f"linking {linking:.1f} s, which is {linking / reading:.2f} times as much")


def _with_annotations(topics: Path, scratch: Path) -> Path:
    if any(topics.glob("*/annotation")):
        return topics
    corpus = find_in_mirror(REPOSITORY, None)
    if not corpus or corpus.is_file():
        fetch(REPOSITORY, scratch / "corpus", corpus)
        corpus = scratch / "corpus"
    return corpus / "data" / topics.name


def _cited_paper(pdf: Path, topic: Path) -> Manuscript:
    """Some topics lack its PDF. One that is there must be read."""
    return read_manuscript(pdf if pdf.is_file() else topic / "Reference_XML" / f"{topic.name}.xml")


def _print_shares(rows: list[list], headers: list[str]) -> None:
    rows.append(["all", *(sum(row[column] for row in rows) for column in (1, 2, 3))])
    print(tabulate([[*row, f"{row[3] / max(row[2], 1):.1%}"] for row in rows], [*headers, "share"]))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    measure = {"found": found, "right": right, "cost": cost}[sys.argv[1]]
    measure(Path(sys.argv[2]), *sys.argv[3:])  # type: ignore[operator]
