"""ScisummNet, from the CL-SciSumm repository: papers with their citances and a summary."""

from dataclasses import replace

from sumlab.clscisumm.task_files import STOP_LIST
from sumlab.core.documents import Example
from sumlab.core.folds import assign_folds
from sumlab.core.progress import progress
from sumlab.corpora import Corpus, CorpusDeclaration, Download, Reading

PAPERS = "data/Training-Set-2019/Task1/From-ScisummNet-2019"
SUMMARIES = "data/Training-Set-2019/Task2/From-ScisummNet-2019"
# CL-SciSumm's own sets come with it, so that the two corpora share one download.
REPOSITORY = Download(
    name="scisumm-corpus",
    url="https://github.com/WING-NUS/scisumm-corpus",
    commit="1dd68e44df5c94cc767cc301cd04e61c52e4bf68",
    landmark="data/Training-Set-201[89]",
    paths=(
        "/data/Training-Set-2018/",
        "/data/Test-Set-2018/",
        "/data/Test-Set-2018-Gold/",
        f"/{PAPERS}/",
        f"/{SUMMARIES}/",
        f"/{STOP_LIST}",
        "!*.pdf",
        "!**/Documents_TXT/**",
    ),
)


class ScisummNet(Corpus):
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation="Yasunaga et al. (2019)",
            licence="CC BY 4.0",
            download=REPOSITORY,
            has_sentences=True,
        )

    def read(self, reading: Reading) -> list[Example]:
        from sumlab.clscisumm.topics import add_summaries, read_topic, topic_folders
        from sumlab.reading.files import read_words

        root = reading.path
        if (root / STOP_LIST).is_file():
            reading.stopwords = read_words(root / STOP_LIST)
        topics, papers = reading.within_limit(topic_folders(root / PAPERS), ""), []
        for topic in progress(topics, "ScisummNet papers"):
            if example := read_topic(topic, reading.repairs):
                add_summaries(example, root / SUMMARIES / topic.name, reading.repairs)
                papers.append(example)
        return with_splits(papers)


def with_splits(papers: list[Example]) -> list[Example]:
    """ScisummNet has none. Our settings were chosen on these training and validation papers."""
    from sumlab.corpora.preparing.splitting import FEWEST_FOR_A_TEST_SET

    fifths = assign_folds([paper.document.id for paper in papers], 5)
    held_out = {0: "test", 1: "validation"} if len(papers) >= FEWEST_FOR_A_TEST_SET else {}
    return [replace(p, split=held_out.get(fifths[p.document.id], "train")) for p in papers]
