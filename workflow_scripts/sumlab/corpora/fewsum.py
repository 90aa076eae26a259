"""FewSum's Amazon products, each with eight reviews and three summaries of them."""

from collections.abc import Iterator

from sumlab.core.documents import Document, Example, Reference
from sumlab.corpora import Corpus, CorpusDeclaration, Download, Reading

SPLITS = {"train": "train", "val": "validation", "test": "test"}
CITATION = "Bražinskas et al. (2020)"


class FewSum(Corpus):
    def declare(self) -> CorpusDeclaration:
        published = {"rouge1_f1": 0.336, "rouge2_f1": 0.072, "rougeL_f1": 0.215}
        return CorpusDeclaration(
            citation=CITATION,
            licence="MIT",
            download=Download(
                name="FewSum",
                url="https://github.com/abrazinskas/FewSum",
                commit="0786bca7ae9b9e9107dc456561401037a2b89dce",
                landmark="artifacts/amazon/gold_summs/test.csv",
                paths=["/artifacts/amazon/gold_summs/"],
                checked="artifacts/amazon/gold_summs/*.csv",
                sha256="e30c84867ed90896497cd87b351b2ec56e65954a54f61648e8e2432b3355e8b2",
            ),
            usual={
                "words": 60,
                "validation": "holdout",
                "scoring": {"sentence_breaks": "none"},
                "published": [{"name": "FewSum, abstractive", "source": CITATION, **published}],
            },
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        from sumlab.reading.records import read_records
        from sumlab.reading.sources import join_sources

        for name, split in SPLITS.items():
            path = reading.path / f"artifacts/amazon/gold_summs/{name}.csv"
            for _, row in read_records(path, ["group id"]):
                reviews = [Document("", reading.sentences(row[f"rev{k}"])) for k in range(1, 9)]
                references = [Reference(row[f"summ{k}"], annotator=f"{k:02}") for k in (1, 2, 3)]
                yield Example(join_sources(row["group id"], reviews), [], references, split)
