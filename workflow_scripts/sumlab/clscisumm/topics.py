"""Topics: folders that each hold a paper, its citances and its summaries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sumlab.clscisumm.citance_files import read_citances
from sumlab.clscisumm.task_files import SUMMARY_KINDS, files_in, subfolder
from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError
from sumlab.reading.contents import Repairs
from sumlab.reading.mixed_encodings import read_repaired
from sumlab.reading.papers.scisumm_xml import read_paper, without_markup


def read_topics(
    topics: Sequence[Path], split: str, repairs: Repairs, background: dict[str, str]
) -> Iterator[Example]:
    """The citing papers of all but test topics go into `background`."""
    for topic in topics:
        example = read_topic(topic, repairs)
        if example is None:
            continue
        example.split = split
        add_summaries(example, topic, repairs)
        for path in files_in(topic, "Citance_XML") if split != "test" else ():
            if path.suffix.lower() == ".xml" and (citing := read_paper(path, repairs)):
                background[citing.id] = "\n".join(citing.sentences)
        yield example


def topic_folders(folder: Path) -> list[Path]:
    children = sorted(folder.iterdir()) if folder.is_dir() else []
    topics = [child for child in children if subfolder(child, "Reference_XML")]
    if not topics:
        raise InputError(
            f"{folder}: found no topic, that is, no folder with a Reference_XML folder"
        )
    return topics


def read_topic(topic: Path, repairs: Repairs) -> Example | None:
    papers = [path for path in files_in(topic, "Reference_XML") if path.suffix.lower() == ".xml"]
    if len(papers) != 1:
        raise InputError(f"{topic}: Reference_XML should hold one XML file, not {len(papers)}")
    document = read_paper(papers[0], repairs, topic.name)
    if document is None:
        return None
    example = Example(document)
    annotations = files_in(topic, "annotation")
    for path in annotations[:-1]:
        repairs.dropped(path, "", f"{annotations[-1].name} is read instead")
    for path in annotations[-1:]:
        for citance in read_citances(path, repairs):
            if not citance.query.text:
                repairs.dropped(path, citance.place, "empty citance")
                continue
            document.queries.append(citance.query)
            if citance.sids:
                example.links.append(citance.link(document, path, repairs))
    return example


def add_test_links(example: Example, path: Path, annotator: str, repairs: Repairs) -> None:
    document: Document = example.document
    known = {query.id for query in document.queries}
    for citance in read_citances(path, repairs):
        if citance.query.id not in known:
            repairs.repaired(path, citance.place, "not among the test citances; counts as missed")
        example.links.append(replace(citance.link(document, path, repairs), annotator=annotator))


def add_summaries(example: Example, topic: Path, repairs: Repairs) -> None:
    # Files named after the paper come first, so that a stray copy of another's summary loses.
    paths = sorted(files_in(topic, "summary"), key=lambda p: not p.name.startswith(topic.name))
    for path in paths:
        # A file whose name gives no kind may give it in its root element.
        label = f"{path.name} {read_repaired(path)[:12]}".lower()
        kind = next((kind for kind in SUMMARY_KINDS if kind in label), None)
        if kind is None:
            repairs.dropped(path, "", "not an abstract, community or human summary")
        elif example.summaries(kind):
            repairs.dropped(path, "", f"the paper already has its {kind} summary")
        else:
            if not path.name.startswith(topic.name):
                repairs.repaired(path, "", f"misspelt id; taken as {topic.name}'s")
            add_summary(example, path, kind, "", repairs)


def add_summary(example: Example, path: Path, kind: str, annotator: str, repairs: Repairs) -> None:
    text = without_markup(read_repaired(path))
    if any(character.isalnum() for character in text):
        example.references.append(Reference(text, kind, annotator))
    else:
        repairs.dropped(path, "", "empty summary")
