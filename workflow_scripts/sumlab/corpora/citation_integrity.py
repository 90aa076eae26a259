"""Citation-Integrity: biomedical citances, each with the five sentences of the cited paper that a
retriever found for it. This is Jeffrey Dick's copy, in the format of SciFact."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sumlab.corpora import CorpusDeclaration, Download
from sumlab.corpora._judged_claims import JudgedClaim, JudgedClaims

FOLDER = "data/citint"
FILES = {"train": "train", "validation": "dev", "test": "test"}
VERDICTS = {"SUPPORT": "supported", "REFUTE": "doubtful", None: "no-evidence"}
# The corpus masks the marks. These stand in for them; it does not say how large a group is.
OWN_MARK = "[1]"
MARKS = {"<|multi_cit|>": "[1, 2]", "<|cit|>": OWN_MARK, "<|other_cit|>": "[3]"}
_MASK = r"<\|\w+\|>"
# A mask may stand for the year alone, so the authors in its brackets go with it.
_MASKED_MARK = re.compile(rf"[(\[][^()\[\]]*{_MASK}[^()\[\]]*[)\]]|{_MASK}")


class CitationIntegrity(JudgedClaims):
    citation = "Sarol et al. (2024)"
    splits = tuple(FILES)

    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation=self.citation,
            licence="MIT",
            note="It has verdicts, but no marked evidence, so it ranks metrics and not linkers.",
            download=Download(
                name="MLE-capstone-project",
                url="https://github.com/jedick/MLE-capstone-project",
                commit="667a81990e0613998e8c3856603487269f21e91d",
                landmark=f"{FOLDER}/corpus.jsonl",
                paths=[f"/{FOLDER}/*.jsonl"],
                checked=f"{FOLDER}/c*.jsonl",
                sha256="305b35e2e12addb9b67b9d210c13f7c2a097173a84e9390ccf8d65f30f2de4c4",
            ),
            usual={"validation": "holdout"},
            has_sentences=True,
        )

    def claims(self, path: Path, split: str) -> Iterator[JudgedClaim]:
        texts = {each["doc_id"]: each["abstract"] for each in _records(path, "corpus")}
        for record in _records(path, f"claims_{FILES[split]}"):
            (cited,) = record["cited_doc_ids"]
            found = record["evidence"].get(str(cited), [])
            yield JudgedClaim(
                f"{FILES[split]}-{record['id']}",
                _with_marks(record["claim"]),
                OWN_MARK,
                [" ".join(text.split()) for text in texts[cited]],
                [],  # the file's evidence is always sentence 0, which is no annotator's choice
                VERDICTS[found[0]["label"] if found else None],
                f"paper {cited // 1000}",  # the last three digits count a paper's citances
            )


def _records(path: Path, name: str) -> Iterator[dict[str, Any]]:
    return map(json.loads, (path / FOLDER / f"{name}.jsonl").read_bytes().splitlines())


def _with_marks(claim: str) -> str:
    def mark(found: re.Match[str]) -> str:
        return next(numbers for mask, numbers in MARKS.items() if mask in found[0])

    return " ".join(_MASKED_MARK.sub(mark, claim).split())
