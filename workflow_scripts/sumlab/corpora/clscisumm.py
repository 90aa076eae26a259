"""CL-SciSumm: the 2018 training and test sets, with ScisummNet as extra data."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from sumlab.clscisumm.task_files import gold_files
from sumlab.core.documents import Example
from sumlab.corpora import Corpus, CorpusDeclaration, Reading
from sumlab.corpora.scisummnet import REPOSITORY, ScisummNet
from sumlab.reading.contents import Repairs

SETS = {"train": "data/Training-Set-2018", "test": "data/Test-Set-2018"}
TEST_GOLD = "data/Test-Set-2018-Gold"


class ClSciSumm(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation="Jaidka et al. (2018)",
            licence="CC BY 4.0",
            download=REPOSITORY,
            published=Path(__file__).with_name("clscisumm_published.csv"),
            has_topics=True,
            has_sentences=True,
            official_gold=TEST_GOLD,
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        from sumlab.clscisumm.topics import read_topics, topic_folders

        for example in ScisummNet().read(reading):
            yield replace(example, split="extra")
        for split, folder in SETS.items():
            topics = reading.within_limit(topic_folders(reading.path / folder), split)
            yield from read_topics(topics, split, reading.repairs, reading.background)

    def read_test_gold(self, reading: Reading) -> Iterable[Example]:
        from sumlab.clscisumm.topics import add_summary, add_test_links, read_topics, topic_folders

        topics = topic_folders(reading.path / SETS["test"])[: reading.limit]
        # The papers' own repairs are already listed by `read`.
        papers = read_topics(topics, "test", Repairs(), {})
        examples = {example.document.id: example for example in papers}
        for task in ("Task1", "Task2"):
            for paper, annotator, kind, path in gold_files(reading.path / TEST_GOLD, task):
                if paper not in examples:
                    continue
                if kind:
                    add_summary(examples[paper], path, kind, annotator, reading.repairs)
                else:
                    add_test_links(examples[paper], path, annotator, reading.repairs)
        return examples.values()
