"""CL-SciSumm topics and ScisummNet, as the scisumm-corpus repository lays them out."""

from dataclasses import replace
from pathlib import Path

from sumlab.core.documents import Document, Example, Reference
from sumlab.core.errors import InputError
from sumlab.core.jobs import progress
from sumlab.formats.citances import read_citances
from sumlab.formats.contents import Corpus, Repairs
from sumlab.formats.papers import read_paper, without_markup
from sumlab.sharedtask.taskfiles import (
    STOP_LIST,
    SUMMARY_KINDS,
    TEST_GOLD,
    files_in,
    gold_files,
    subfolder,
)
from sumlab.text.files import read_text, read_words

TRAINING = "data/Training-Set-2018"
TEST = "data/Test-Set-2018"
SCISUMMNET = "data/Training-Set-2019/Task1/From-ScisummNet-2019"
SCISUMMNET_SUMMARIES = "data/Training-Set-2019/Task2/From-ScisummNet-2019"


def read_clscisumm(root: Path, limit: int | None = None) -> Corpus:
    """The 2018 training and test sets, without the test gold, and ScisummNet as extra data."""
    corpus = read_scisummnet(root, limit)
    for example in corpus.examples:
        example.split = "extra"
    _add_topics(corpus, root / TRAINING, "train", limit)
    _add_topics(corpus, root / TEST, "test", limit)
    return corpus


def read_clscisumm_test(root: Path, limit: int | None = None) -> Corpus:
    """The test set with its gold; the repairs are those of the gold alone."""
    inputs = Corpus(Repairs(root))
    _add_topics(inputs, root / TEST, "test", limit)
    corpus = Corpus(Repairs(root), inputs.examples)
    examples = {example.document.id: example for example in corpus.examples}
    for task in ("Task1", "Task2"):
        for paper, annotator, kind, path in gold_files(root / TEST_GOLD, task):
            if paper not in examples:
                continue
            if kind:
                _add_summary(examples[paper], path, kind, annotator, corpus.repairs)
            else:
                _add_test_links(examples[paper], path, annotator, corpus.repairs)
    return corpus


def read_scisummnet(root: Path, limit: int | None = None) -> Corpus:
    corpus = Corpus(Repairs(root))
    if (root / STOP_LIST).is_file():
        corpus.stopwords = read_words(root / STOP_LIST)
    for topic in progress(_topic_folders(root / SCISUMMNET)[:limit], "ScisummNet papers"):
        if example := _read_topic(topic, corpus.repairs):
            _add_summaries(example, root / SCISUMMNET_SUMMARIES / topic.name, corpus.repairs)
            corpus.examples.append(replace(example, split=""))
    return corpus


def read_topics(folder: Path, limit: int | None = None) -> Corpus:
    """A user's own topics. Those without any gold only get predictions."""
    corpus = Corpus(Repairs(folder))
    _add_topics(corpus, folder, "", limit)
    return corpus


def _topic_folders(folder: Path) -> list[Path]:
    children = sorted(folder.iterdir()) if folder.is_dir() else []
    topics = [child for child in children if subfolder(child, "Reference_XML")]
    if not topics:
        raise InputError(
            f"{folder}: found no topic, that is, no folder with a Reference_XML folder"
        )
    return topics


def _add_topics(corpus: Corpus, folder: Path, split: str, limit: int | None) -> None:
    for topic in _topic_folders(folder)[:limit]:
        example = _read_topic(topic, corpus.repairs)
        if example is None:
            continue
        example.split = split
        _add_summaries(example, topic, corpus.repairs)
        corpus.examples.append(example)
        for path in files_in(topic, "Citance_XML") if split != "test" else ():
            if path.suffix.lower() == ".xml" and (citing := read_paper(path, corpus.repairs)):
                corpus.background[citing.id] = "\n".join(citing.sentences)


def _read_topic(topic: Path, repairs: Repairs) -> Example | None:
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


def _add_test_links(example: Example, path: Path, annotator: str, repairs: Repairs) -> None:
    document: Document = example.document
    known = {query.id for query in document.queries}
    for citance in read_citances(path, repairs):
        if citance.query.id not in known:
            repairs.repaired(path, citance.place, "not among the test citances; counts as missed")
        example.links.append(replace(citance.link(document, path, repairs), annotator=annotator))


def _add_summaries(example: Example, topic: Path, repairs: Repairs) -> None:
    # Files named after the paper come first, so that a stray copy of another's summary loses.
    paths = sorted(files_in(topic, "summary"), key=lambda p: not p.name.startswith(topic.name))
    for path in paths:
        # A file whose name gives no kind may give it in its root element.
        label = f"{path.name} {read_text(path)[:12]}".lower()
        kind = next((kind for kind in SUMMARY_KINDS if kind in label), None)
        if kind is None:
            repairs.dropped(path, "", "not an abstract, community or human summary")
        elif example.summaries(kind):
            repairs.dropped(path, "", f"the paper already has its {kind} summary")
        else:
            if not path.name.startswith(topic.name):
                repairs.repaired(path, "", f"misspelt id; taken as {topic.name}'s")
            _add_summary(example, path, kind, "", repairs)


def _add_summary(example: Example, path: Path, kind: str, annotator: str, repairs: Repairs) -> None:
    text = without_markup(read_text(path))
    if any(character.isalnum() for character in text):
        example.references.append(Reference(text, kind, annotator))
    else:
        repairs.dropped(path, "", "empty summary")
