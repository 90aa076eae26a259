"""WiCE: claims from Wikipedia, each with the web page that it cites and the evidence in it."""

import json
from collections.abc import Iterator
from pathlib import Path

from sumlab.corpora import CorpusDeclaration, Download
from sumlab.corpora._judged_claims import JudgedClaim, JudgedClaims

FOLDER = "data/entailment_retrieval/claim"
FILES = {"validation": "dev.jsonl", "test": "test.jsonl"}
VERDICTS = {
    "supported": "supported",
    "partially_supported": "doubtful",
    "not_supported": "no-evidence",
}


class Wice(JudgedClaims):
    citation = "Kamoi et al. (2023)"
    splits = tuple(FILES)

    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation=self.citation,
            licence="labels ODC-BY; claims CC BY-SA; pages under Common Crawl's terms of use",
            shareable=False,
            note=(
                "A claim may have several sets of evidence, and the gold here is all of them "
                "together. Scores against the nearest set alone are higher."
            ),
            download=Download(
                name="wice",
                url="https://github.com/ryokamoi/wice",
                commit="ddeb6c183665e2a20c5f03c5aa07f03888b9870f",
                landmark=f"{FOLDER}/test.jsonl",
                paths=[f"/{FOLDER}/{name}" for name in FILES.values()],
                checked=f"{FOLDER}/?e*.jsonl",  # dev and test, without train
                sha256="f5fed8e2046e0c77c475147c0ab2a57d4e3df3e8340a521cbd78cc39d5434e86",
            ),
            usual={"validation": "holdout"},
            has_sentences=True,
        )

    def claims(self, path: Path, split: str) -> Iterator[JudgedClaim]:
        for line in (path / FOLDER / FILES[split]).read_bytes().splitlines():
            record = json.loads(line)
            lines = [" ".join(text.split()) for text in record["evidence"]]
            kept = [number for number, text in enumerate(lines) if text]
            spans = (
                tuple(position for position, number in enumerate(kept) if number in span)
                for span in record["supporting_sentences"]
            )
            yield JudgedClaim(
                record["meta"]["id"],
                " ".join(record["claim"].split()),
                "",
                [lines[number] for number in kept],
                list(filter(None, dict.fromkeys(spans))),
                VERDICTS[record["label"]],
            )
