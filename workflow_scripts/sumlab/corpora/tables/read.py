"""Reading a corpus, checking what it gives, and giving every document a split."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example, Reference
from sumlab.core.errors import InputError, unknown
from sumlab.core.folds import assign_folds
from sumlab.corpora import Corpus, Reading
from sumlab.formats.contents import Contents, Repairs, check_length

SPLITS = ("train", "validation", "test", "unlabelled", "extra")
# Fewer labelled documents are all cross-validated: a fifth of them would be too few to test on.
FEWEST_FOR_A_TEST_SET = 100


def read_corpus(
    corpus: Corpus, settings: Mapping[str, Any], language: str = "en", workers: int = 1
) -> Contents:
    """`settings` is the config's `corpus` section, with its format and path resolved."""
    reading = _reading(settings, language, workers)
    contents = _contents(corpus.read(reading), reading, settings)
    _make_splits(contents.examples)
    return contents


def read_test_gold(corpus: Corpus, settings: Mapping[str, Any]) -> Contents:
    """The test documents of a corpus whose test gold lies apart from the rest."""
    reading = _reading(settings, "en", 1)
    return _contents(corpus.read_test_gold(reading), reading, settings)


def _reading(settings: Mapping[str, Any], language: str, workers: int) -> Reading:
    path = Path(settings["path"] or "")
    return Reading(path, Repairs(path), language, settings["limit"], settings["columns"], workers)


def _contents(found: Iterable[Example], reading: Reading, settings: Mapping[str, Any]) -> Contents:
    examples: dict[str, Example] = {}
    sizes = Counter[str]()
    for example in found:
        _check(example, settings["format"])
        if example.document.id in examples:
            raise InputError(
                f"{settings['format']}: two documents have the id '{example.document.id}'"
            )
        sizes[example.split] += 1
        if reading.limit is None or sizes[example.split] <= reading.limit:
            examples[example.document.id] = example
    if not examples:
        raise InputError(f"{settings['format']}: found no document")
    contents = Contents(
        reading.repairs, [*examples.values()], reading.background, reading.stopwords
    )
    if not settings["abstract"]:
        _drop_abstracts(contents)
    return contents


def _check(example: Example, corpus_name: str) -> None:
    if not isinstance(example, Example):
        raise InputError(f"{corpus_name}: `read` gave a {type(example).__name__}, not an Example")
    document = example.document
    where = f"{corpus_name}, document {document.id!r}"
    if not isinstance(document.id, str):
        raise InputError(f"{where}: an id must be text")
    if isinstance(document.sentences, str) or not document.sentences:
        raise InputError(f"{where}: needs a list of one sentence or more")
    check_length(where, sum(map(len, document.sentences)), len(document.sentences))
    if example.split and example.split not in SPLITS:
        raise InputError(f"{where}: {unknown('split', example.split, SPLITS)}")
    if not all(isinstance(reference, Reference) for reference in example.references):
        raise InputError(f"{where}: give each reference as a Reference")
    cited = {position for link in example.links for position in link.sentences}
    if not cited <= set(range(len(document.sentences))):
        raise InputError(f"{where}: a link points outside the document")


def _make_splits(examples: list[Example]) -> None:
    """Labelled documents without a split go 60/20/20, by a hash of their ids."""
    unsplit = [e for e in examples if not e.split and (e.links or e.references)]
    fifths = assign_folds((example.document.id for example in unsplit), 5)
    holds_out = len(unsplit) >= FEWEST_FOR_A_TEST_SET and not any(
        example.split == "test" for example in examples
    )
    held_out = {0: "test", 1: "validation"} if holds_out else {}
    for example in unsplit:
        example.split = held_out.get(fifths[example.document.id], "train")
    for example in examples:
        if example.split != "test" and not (example.links or example.references):
            example.split = "extra" if example.split == "extra" else "unlabelled"


def _drop_abstracts(corpus: Contents) -> None:
    """Gold spans keep the sentences that remain."""
    for example in list(corpus.examples):
        document = example.document
        kept = [position for position, kind in enumerate(document.kinds) if kind != "abstract"]
        for column in (document.sentences, document.sids, document.sections, document.kinds):
            column[:] = [column[position] for position in kept]
        example.links = [
            replace(link, sentences=tuple(kept.index(k) for k in link.sentences if k in kept))
            for link in example.links
        ]
        if not kept:
            corpus.repairs.dropped(Path(document.id), "", "nothing is left without the abstract")
            corpus.examples.remove(example)
