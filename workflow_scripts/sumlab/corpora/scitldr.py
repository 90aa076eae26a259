"""SciTLDR-A: abstracts, each with one-sentence summaries by its authors and from its reviews."""

import json
from collections.abc import Iterator

from sumlab.core.documents import Document, Example, Reference
from sumlab.corpora import Corpus, CorpusDeclaration, Download, Reading

FOLDER = "SciTLDR-Data/SciTLDR-A"
SPLITS = {"train": "train", "dev": "validation", "test": "test"}
CITATION = "Cachola et al. (2020)"
# ROUGE-1, -2 and -L on the test set.
PUBLISHED = {
    "PacSum": (0.193, 0.040, 0.151),
    "BERTSumExt": (0.385, 0.166, 0.305),
    "MatchSum": (0.427, 0.200, 0.340),
    "CATTS-XSUM, abstractive": (0.443, 0.213, 0.359),
}


class SciTldr(Corpus):
    def declare(self) -> CorpusDeclaration:
        published = [
            {"name": name, "source": CITATION, "rouge1_f1": one, "rouge2_f1": two, "rougeL_f1": lcs}
            for name, (one, two, lcs) in PUBLISHED.items()
        ]
        return CorpusDeclaration(
            citation=CITATION,
            licence="Apache-2.0",
            note="As in the published work, systems see the abstract without its title.",
            download=Download(
                name="scitldr",
                url="https://github.com/allenai/scitldr",
                commit="5ccad9c00a60ad75c9e04abf7f27d0f53f983b20",
                landmark=f"{FOLDER}/test.jsonl",
                paths=[f"/{FOLDER}/"],
            ),
            usual={
                "sentences": 1,
                "validation": "holdout",
                "scoring": {"references": "best-rouge1", "objective": "rouge1_f1"},
                "published": published,
            },
            has_sentences=True,
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        """The files' `source_labels` and `rouge_scores` are made from the gold, and stay out."""
        for name, split in SPLITS.items():
            for line in (reading.path / FOLDER / f"{name}.jsonl").read_bytes().splitlines():
                record = json.loads(line)
                sentences, targets = (
                    [" ".join(text.split()) for text in record[key]] for key in ("source", "target")
                )
                references = [
                    Reference(text, annotator=f"{n:02}") for n, text in enumerate(targets, 1)
                ]
                yield Example(Document(record["paper_id"], sentences), [], references, split)
