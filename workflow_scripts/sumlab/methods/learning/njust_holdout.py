"""NJUST's protocol for facets: an 80/20 split of the citances."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from numpy.random import Generator, default_rng

from sumlab.clscisumm.links import facet_counts
from sumlab.core.counts import Count
from sumlab.core.documents import Document, Example, Link
from sumlab.methods.base import Context, Model


class Classifier(Protocol):
    def fit(self, examples: Sequence[Example], context: Context) -> Model: ...

    def label(self, document: Document, links: Sequence[Link], context: Context) -> list[Link]: ...


def holdout_counts(
    method: Classifier, examples: Sequence[Example], context: Context
) -> Iterator[tuple[str, Count]]:
    """Every method gets the same split for a seed. The majority's accuracy is on the same items."""
    training, held_out = split_within_facets(examples, default_rng(context.seed))
    context = replace(context, model=method.fit(training, context))
    for example in held_out:
        name = example.document.id
        spans = [Link(link.query_id, link.sentences) for link in example.links]
        for truth, answer in zip(
            example.links, method.label(example.document, spans, context), strict=True
        ):
            right = list(truth.facets) == context.model["facets"][:1]
            majority = Count("majority_accuracy", "ratio", name, truth.query_id, right, 0, 1)
            yield from (("split-80-20", c) for c in (*facet_counts(name, truth, answer), majority))


def split_within_facets(
    examples: Sequence[Example], rng: Generator
) -> tuple[list[Example], list[Example]]:
    """80/20 by citance within each facet, so one paper's citances fall on both sides.

    A citance with several facets goes with its rarest.
    """
    items = [(e.document.id, link) for e in examples for _, link in e.spans() if link.facets]
    facets = [facet for _, link in items for facet in link.facets]
    sizes = {facet: (facets.count(facet), facet) for facet in set(facets)}
    held_out = set()
    for facet in sorted(sizes):
        of_facet = [item for item in items if min(item[1].facets, key=sizes.__getitem__) == facet]
        held_out |= {
            of_facet[k] for k in rng.permutation(len(of_facet))[: round(len(of_facet) / 5)]
        }
    return (
        [
            replace(e, links=[k for k in e.links if (e.document.id, k) not in held_out])
            for e in examples
        ],
        [
            replace(e, links=[k for k in e.links if (e.document.id, k) in held_out])
            for e in examples
        ],
    )
