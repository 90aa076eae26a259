"""A study's own human evaluation: a blind sheet goes out, and its ratings come back as counts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from string import hexdigits
from typing import Any

import numpy as np

from sumlab.core.counts import Count
from sumlab.core.documents import Document
from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import digest
from sumlab.core.random_streams import stream_seed
from sumlab.evaluation.sums import Sums
from sumlab.judgments.filled_sheets import SCALE_COLUMN, Scale, measure_of, scale_in_words
from sumlab.judgments.reading import Judgment, check_each_is_rated_once
from sumlab.statistics.agreement import krippendorff_alpha
from sumlab.text.language import words
from sumlab.text.sentence_marks import with_line_breaks
from sumlab.text.spreadsheets import write_csv

RATINGS = "ratings"  # in a signature, where a metric has its name
LONGEST_CELL = 32_000  # a spreadsheet cuts what is longer
TOO_LONG = "It is too long for a cell."
Summaries = Mapping[tuple[str, str], str]  # by document and system
# A code of consonants is never taken for a number, a date or a word.
_LETTERS = str.maketrans(hexdigits[:16], "bcdfghjklmnpqrst")


def item_code(name: str, system: str, summary: str) -> str:
    """It tells the study which summary was rated, and the text that it then had."""
    return f"{digest(name, system)[:10]}-{digest(_as_shown(summary))[:5]}".translate(_LETTERS)


def _source_code(document: Document) -> str:
    """The last part of an item. It tells whether the query and the text are still those shown."""
    return digest(words(document.query), words(" ".join(document.sentences)))[:5].translate(
        _LETTERS
    )


def _as_shown(summary: str) -> list[str]:
    """Case and punctuation count, as they do for a rater. Line breaks do not."""
    return with_line_breaks(summary).split()


def drawn(ids: Sequence[str], count: int, seed: int) -> list[str]:
    return sorted(ids, key=lambda name: stream_seed(seed, "rating", name))[:count]


def write_sheet(
    folder: Path,
    documents: Sequence[Document],
    summaries: Summaries,
    criteria: Sequence[str],
    scale: Scale,
    seed: int,
) -> None:
    asks = any(document.query for document in documents)
    shown = ["item", "id", *["query"] * asks, "text", "summary"]
    sheet = [[*shown, "rater", SCALE_COLUMN, *criteria, "comment"]]
    to_fill = ["", scale_in_words(scale), *[""] * len(criteria), ""]
    key = [["item", "id", "system"]]
    for number, document in enumerate(documents, 1):
        text = "\n".join(document.sentences)
        if len(text) > LONGEST_CELL:
            (folder / f"document-{number}.txt").write_text(text, "utf-8")
            text = f"{TOO_LONG} See document-{number}.txt."
        systems = sorted(system for name, system in summaries if name == document.id)
        rng = np.random.default_rng(stream_seed(seed, "order", document.id))
        for system in rng.permutation(systems).tolist():
            summary = summaries[document.id, system]
            item = f"{item_code(document.id, system, summary)}-{_source_code(document)}"
            sheet.append([item, document.id, *[document.query] * asks, text, summary, *to_fill])
            key.append([item, document.id, system])
    write_csv(folder / "sheet.csv", sheet)
    write_csv(folder / "key.csv", key)


@dataclass
class Ratings:
    # For each criterion, and each document and system: each rater's number.
    numbers: dict[str, dict[tuple[str, str], dict[str, float]]] = field(default_factory=dict)
    raters: set[str] = field(default_factory=set)
    blank: int = 0
    outdated: dict[str, list[str]] = field(default_factory=dict)  # the rows, by what has changed

    def counts(self, system: str, ids: Sequence[str], signature: str) -> Iterator[Count]:
        for criterion, rated in self.numbers.items():
            measure = measure_of(criterion).name
            for name in (name for name in ids if (name, system) in rated):
                mean = fmean(rated[name, system].values())
                yield Count(measure, "ratio", name, "", mean, 0, 1, "human", signature)

    def warnings(self) -> list[str]:
        found = [f"{self.blank} ratings are blank, and do not count."] if self.blank else []
        for what, rows in self.outdated.items():
            found.append(
                f"{len(rows)} rows, such as {rows[0]}, rate {what} that has changed since, and do "
                "not count."
            )
        return found

    def record(self, compared: Sums) -> dict[str, Any]:
        """`compared` has the figures that the ratings give, on the documents that count."""
        alphas = {
            measure_of(criterion).name: krippendorff_alpha(
                [*each.values()] for each in rated.values()
            )
            for criterion, rated in self.numbers.items()
        }
        return {
            "raters": len(self.raters),
            "alpha": alphas,
            "counted": list(self._behind(compared)),
            "warnings": self.warnings(),
        }

    def _behind(self, compared: Sums) -> Iterator[dict[str, Any]]:
        """The raters and the ratings behind each figure. A rater gets a number, as the record is
        passed on."""
        rater_numbers = {name: number for number, name in enumerate(sorted(self.raters), 1)}
        by_measure = {measure_of(name).name: rated for name, rated in self.numbers.items()}
        for figure in compared:
            (documents,) = compared.documents(figure).values()
            raters = [
                r for name in documents for r in by_measure[figure.measure][name, figure.system]
            ]
            yield {
                "metric": figure.measure,
                "split": figure.split,
                "system": figure.system,
                "raters": sorted({rater_numbers[name] for name in raters}),
                "ratings": len(raters),
            }


def matched(
    judgments: Sequence[Judgment],
    summaries: Summaries,
    documents_of: Callable[[Sequence[str]], Sequence[Document]],
) -> Ratings:
    """A rating belongs to the summary, the query and the document that the rater saw."""
    by_code = {item_code(*key, "").partition("-")[0]: key for key in summaries}
    keyed = [(_summary_of(each, summaries, by_code), each) for each in judgments]
    _check_rows_are_whole(keyed, summaries)
    documents = {each.id: each for each in documents_of(sorted({name for (name, _), _ in keyed}))}
    ratings, current = Ratings(), []
    for key, each in keyed:
        if not _has_the_summary(each, key, summaries):
            ratings.outdated.setdefault("a summary", []).append(each.where)
        elif not _has_the_source(each, documents[key[0]]):
            what = "a summary for a query or a document"
            ratings.outdated.setdefault(what, []).append(each.where)
        else:
            current.append((key, each))
    check_each_is_rated_once(current)
    criteria = dict.fromkeys(criterion for each in judgments for criterion in each.numbers)
    for key, each in current:
        for criterion in criteria:
            number = each.numbers.get(criterion)
            ratings.blank += number is None
            if number is not None:
                ratings.numbers.setdefault(criterion, {}).setdefault(key, {})[each.rater] = number
                ratings.raters.add(each.rater)
    return ratings


def _has_the_summary(judgment: Judgment, key: tuple[str, str], summaries: Summaries) -> bool:
    if judgment.item:
        return judgment.item.split("-")[:2] == item_code(*key, summaries[key]).split("-")
    return _as_shown(judgment.summary or "") == _as_shown(summaries[key])


def _has_the_source(judgment: Judgment, document: Document) -> bool:
    """By the item's last part where it has one, and by the cells that the rater was shown."""
    codes = judgment.item.split("-")[2:]
    if codes and codes != [_source_code(document)]:
        return False
    cells = {"query": document.query}
    # Only a blind sheet has the text as sumlab read it.
    if judgment.item and not codes:
        cells["text"] = " ".join(document.sentences)
    for column, current in cells.items():
        shown = str(judgment.record.get(column) or "")
        if shown and not shown.startswith(TOO_LONG) and not _reads_the_same(shown, current):
            return False
    return True


def _reads_the_same(shown: str, current: str) -> bool:
    """A spreadsheet writes a question mark for each character that its encoding lacks."""
    if words(shown) == words(current):
        return True
    shown, current = ("".join(text.split()) for text in (shown, current))
    return len(shown) == len(current) and all(
        ours == theirs or (theirs == "?" and not ours.isascii())
        for ours, theirs in zip(current, shown, strict=True)
    )


def _check_rows_are_whole(
    keyed: Sequence[tuple[tuple[str, str], Judgment]], summaries: Summaries
) -> None:
    """A spreadsheet may garble a summary, but only sorting turns it into another item's."""
    rated = {key: words(summaries[key]) for key, each in keyed if each.item}
    known = set(map(tuple, rated.values()))
    for key, each in keyed:
        shown = words(each.summary or "")
        is_current = each.item and _has_the_summary(each, key, summaries)
        if is_current and shown and shown != rated[key] and tuple(shown) in known:
            raise InputError(
                f"{each.where}: its summary is another item's; were some columns sorted without "
                "the others?"
            )


def _summary_of(
    judgment: Judgment, summaries: Summaries, by_code: Mapping[str, tuple[str, str]]
) -> tuple[str, str]:
    where, key = judgment.where, (judgment.id, judgment.system)
    if judgment.item:
        if (code := judgment.item.partition("-")[0]) not in by_code:
            raise InputError(
                f"{where}: the item '{judgment.item}' is of no system and document that this study "
                "scores; the sheet's key says which they were"
            )
        return by_code[code]
    if key not in summaries:
        if judgment.system not in (systems := {system for _, system in summaries}):
            raise InputError(f"{where}: {unknown('system', judgment.system, systems)}")
        raise InputError(f"{where}: the study scores no document '{judgment.id}'")
    if judgment.summary is None:
        raise InputError(f"{where}: needs the `summary` that was rated")
    return key
