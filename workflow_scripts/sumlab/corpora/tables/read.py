"""Reading the corpus that a config names, and giving every document a split."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example
from sumlab.core.folds import assign_folds
from sumlab.corpora.aclsum import read_aclsum
from sumlab.corpora.clscisumm import (
    read_clscisumm,
    read_clscisumm_test,
    read_scisummnet,
    read_topics,
)
from sumlab.corpora.duc import read_duc
from sumlab.formats.contents import Corpus
from sumlab.formats.own import read_own

# Fewer labelled documents are all cross-validated: a fifth of them would be too few to test on.
FEWEST_FOR_A_TEST_SET = 100


def read_corpus(settings: Mapping[str, Any], language: str, workers: int = 1) -> Corpus:
    """`settings` is the config's `corpus` section, with its format and path resolved."""
    path, limit = Path(settings["path"] or ""), settings["limit"]
    readers = {
        "aclsum": lambda: read_aclsum(limit),
        "clscisumm": lambda: read_clscisumm(path, limit),
        "scisummnet": lambda: read_scisummnet(path, limit),
        "topics": lambda: read_topics(path, limit),
        "duc": lambda: read_duc(path, limit),
        "own": lambda: read_own(path, settings["columns"], language, limit, workers),
    }
    corpus = readers[settings["format"]]()
    if not settings["abstract"]:
        _drop_abstracts(corpus)
    _make_splits(corpus.examples)
    return corpus


def read_test_gold(settings: Mapping[str, Any]) -> Corpus:
    """CL-SciSumm's test documents with their gold, which lies apart from the rest of the corpus."""
    corpus = read_clscisumm_test(Path(settings["path"]), settings["limit"])
    if not settings["abstract"]:
        _drop_abstracts(corpus)
    return corpus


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


def _drop_abstracts(corpus: Corpus) -> None:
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
