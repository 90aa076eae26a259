"""Which of a study's systems may be ranked together, and which are tested against which."""

from sumlab.method import EQUATIONS, GOLD_SPANS, Need
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.study.study import TOPLINE_SYSTEMS, Study


def protocol_of(study: Study, key: Need) -> str:
    """Only systems under one protocol may be ranked together."""
    lineage, position = study.catalog.lineage(key), study.config.position
    if key == GOLD_SPANS:
        return "agreement"
    if key in TOPLINE_SYSTEMS:
        return "topline"
    if GOLD_SPANS in lineage:
        return "gold-spans"
    if key.family != "summarizers":
        return "whole-paper"
    if EQUATIONS in lineage and position and position.protocol != "held-out":
        return "same-corpus"
    requires = {r for system in study.catalog.ancestors(key) for r in system.declaration.requires}
    if not requires & {"queries", "spans"}:
        return "document"
    return "query-guided" if study.source.declaration.queries_from_references else "with-citances"


def paired_tests(study: Study) -> list[list[str]]:
    """Each test's task, baseline, and the pattern of the systems that are compared with it."""
    named = study.config.scoring.baselines.model_dump()
    tests = [[task, name, "*"] for task, names in named.items() for name in names]
    for key in study.catalog.systems:
        name, _, linker = key.name.partition("@")
        if linker and name in named["facets"]:
            tests.append(["facets", key.name, f"*@{linker}"])
    tests += [["position", name, "learned*"] for name in (*PUBLISHED, POWER_LAW)]
    units = [f"{order}gram" for order in (1, 2, 3)]
    return tests + [["summarization", f"ga-{LEARNED[0]}-{u}", f"ga-*-{u}"] for u in units]
