"""Whether a score's signature says how the score was really made."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sumlab.bundle.differences import key_of, name_of
from sumlab.core.budget import Budget
from sumlab.core.counts import Row
from sumlab.core.tallies import joined

# These fields end with the version of code or data that the authors had, and a reader may not.
_VERSIONED = ("breaks", "metric", "corpus", "bleu", "chrf")
_VERSION = re.compile(r"#.*|-\d[^-]*$")


def study_signature(record: dict[str, Any], version: str) -> str:
    """The fields that all scores share, as far as study.json tells them."""
    config = record["config"]
    return joined(
        f"study:{record['study']}",
        f"corpus:{record['corpus']['name']}",
        "" if config["corpus"]["abstract"] else "abstract:removed",
        Budget.of(config["words"], config["sentences"]).signature,
        f"validation:{config['validation']}",
        f"sumlab:{version}",
    )


def differing_signatures(corpus: str, claimed: Sequence[Row], found: Sequence[Row]) -> list[str]:
    """For each field that signatures should have and lack, the first score that lacks it."""
    lacking: dict[str, str] = {}
    for row, theirs, ours in _fields(claimed, found):
        for field in sorted(_without_versions(ours) - _without_versions(theirs)):
            name = field.partition(":")[0]
            said = "|".join(sorted(each for each in theirs if each.startswith(f"{name}:")))
            lacking.setdefault(
                field,
                f"{corpus}: {name_of(row)}, signature: the bundle says {said or 'nothing'}, "
                f"but it is {field}",
            )
    return list(lacking.values())


def unchecked_fields(claimed: Sequence[Row], found: Sequence[Row]) -> list[str]:
    """Those of the claimed signatures that nothing else in the bundle bears out."""
    return sorted({field for _, theirs, ours in _fields(claimed, found) for field in theirs - ours})


def _fields(
    claimed: Sequence[Row], found: Sequence[Row]
) -> Iterator[tuple[Row, set[str], set[str]]]:
    """Each claimed score, with the fields of its signature, and those that it should have."""
    signatures = {key_of(row): row["signature"] for row in found}
    for row in claimed:
        if key_of(row) in signatures:
            yield row, set(row["signature"].split("|")), set(signatures[key_of(row)].split("|"))


def _without_versions(fields: set[str]) -> set[str]:
    return {_VERSION.sub("", f) if f.partition(":")[0] in _VERSIONED else f for f in fields}
