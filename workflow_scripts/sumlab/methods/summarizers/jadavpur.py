"""Jadavpur 2017, Task 2: the cited sentences under their facets, without near repeats."""

from collections import Counter
from dataclasses import replace

from pydantic import Field

from sumlab.core.documents import Document, Summary
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import GOLD_SPANS, Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer
from sumlab.text.language import length

FEWEST_WORDS = 3
RHETORICAL_ORDER = ("challenge", "aim", "hypothesis", "approach", "method", "result", "outcome")


class Jadavpur(Summarizer):
    facets: str = "jadavpur"
    linker: str = "jadavpur"
    redundancy: float | None = Field(0.7, gt=0, le=1)

    @property
    def labelled_spans(self) -> str:
        if self.linker == GOLD_SPANS.name:
            return self.facets
        return str(SystemId("facets", self.facets, linker=self.linker))

    def declare(self) -> Declaration:
        needs = [Need("facets", self.labelled_spans)]
        return Declaration(needs=needs, requires=["queries"], random=True)

    def predict(self, document: Document, context: Context) -> Summary:
        import numpy as np

        votes: dict[int, Counter[str]] = {}
        for link in context.links(self.labelled_spans, document, "facets"):
            for position in link.sentences:
                if length(document.sentences[position]) >= FEWEST_WORDS:
                    votes.setdefault(position, Counter()).update(link.facets)
        facet_of = {position: counts.most_common(1)[0][0] for position, counts in votes.items()}
        # A random order keeps one of two like sentences at random, as in the paper.
        scores = np.full(len(document.sentences), -np.inf)
        scores[sorted(facet_of)] = context.rng(document.id).random(len(facet_of))
        headings = {facet: f"{facet.capitalize()}:" for facet in facet_of.values()}
        selector = self.selector_for(context)
        room = selector.budget.words - length(" ".join(headings.values()))
        selector = replace(selector, budget=selector.budget._replace(words=room))
        chosen = selector.select(document.sentences, scores, context.language)
        lines, order = [], []
        for facet in sorted(headings, key=lambda f: ((*RHETORICAL_ORDER, f).index(f), f)):
            if with_facet := [position for position in chosen if facet_of[position] == facet]:
                lines.append(f"{headings[facet]} " + "\n".join(chosen[k] for k in with_facet))
                order += with_facet
        return Summary("\n".join(lines), tuple(order))
