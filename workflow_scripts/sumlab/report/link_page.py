"""A paper beside texts that are linked to its sentences: citances, or a summary's sentences."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from sumlab.citations.error_rates import caveat
from sumlab.core.documents import Document, Summary
from sumlab.report.templates import templates

LINK_TEMPLATE, CHECK_TEMPLATE = "web/link.html", "web/check.html"
MOST_CITED = 10
MOST_MARKS = 4  # after one sentence; the rest are shown on request


def link_page(
    paper: Document,
    citances: Sequence[dict[str, Any]],
    summary: Summary,
    made_by: str,
    error_rates: str,
    language: str = "en",
) -> str:
    items = [
        {
            "label": each["id"],
            "text": each["citance"],
            "verdict": each["verdict"],
            "citing": each.get("paper"),
            "note": f"Predicted facets: {', '.join(each['facets'])}" if each["facets"] else "",
            "sentences": {
                s["index"]: s["score"] for s in sorted(each["sentences"], key=lambda s: -s["score"])
            },
        }
        for each in citances
    ]
    linked = _linked(items)
    # Scores compare only within one citance, so a tie goes by the paper's order.
    most_cited = sorted(linked, key=lambda position: (-len(linked[position]), position))
    values = {"summary": summary, "most_cited": most_cited[:MOST_CITED], "made_by": made_by}
    values |= {"error_rates": error_rates}
    return _page(LINK_TEMPLATE, paper, items, language, underlined=summary.sentences, **values)


def check_page(source: Document, found: Mapping[str, Any], metric: str, language: str) -> str:
    items = [
        {
            "label": number,
            "text": each["text"],
            "pieces": marked_pieces(each),
            "score": each["score"],
            "verdict": each["verdict"],
            "note": f"{metric.capitalize()} {each['score']:.2f}{_about_numbers(each)}",
            "asides": each["asides"],
            "sentences": dict.fromkeys(each["evidence"]),
        }
        for number, each in enumerate(found["sentences"], 1)
    ]
    scores = [each["score"] for each in found["sentences"]]
    weakest = scores.index(min(scores)) + 1
    return _page(
        CHECK_TEMPLATE,
        source,
        items,
        language,
        underlined=(),
        found=found,
        metric=metric,
        error_rates=caveat("summary", metric == "entailment", language),
        first=weakest,
    )


def marked_pieces(sentence: Mapping[str, Any]) -> list[tuple[str, bool]]:
    """A checked sentence in pieces, each with whether the source lacks it. Such words in a row make
    one piece."""
    text, cuts = sentence["text"], [0]
    for each in sentence["unsupported"]:
        if cuts[1:] and not text[cuts[-1] : each["start"]].strip(" -"):
            cuts[-1] = each["end"]
        else:
            cuts += [each["start"], each["end"]]
    spans = enumerate(pairwise([*cuts, len(text)]))
    return [(text[start:end], number % 2 == 1) for number, (start, end) in spans if start < end]


def _about_numbers(checked: Mapping[str, Any]) -> str:
    numbers = "; ".join(checked["wrong_numbers"])
    return f". The source does not bear out: {numbers}" if numbers else ""


def _linked(items: Sequence[dict[str, Any]]) -> dict[int, list[int]]:
    """For each sentence, the numbers of the items that are linked to it."""
    linked: dict[int, list[int]] = {}
    for number, item in enumerate(items, 1):
        for position in item["sentences"]:
            linked.setdefault(position, []).append(number)
    return linked


def _page(
    template: str, paper: Document, items: Sequence[dict[str, Any]], language: str, **values: Any
) -> str:
    shared = {
        "paper": paper,
        "items": items,
        "linked": _linked(items),
        "language": language,
        "first": 1,
        "most_marks": MOST_MARKS,
    }
    return templates().get_template(template).render(shared | values)
