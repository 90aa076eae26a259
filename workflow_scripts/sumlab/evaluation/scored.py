"""How one corpus of a study is scored. A bundle's job gets it beside the study's record."""

from dataclasses import dataclass

from sumlab.evaluation.design import Design
from sumlab.evaluation.metric_specs import MetricSpec
from sumlab.scoring import Scoring


@dataclass(frozen=True)
class Scored:
    name: str
    folder: str
    metrics: list[MetricSpec]
    scoring: Scoring
    with_unreferenced: bool
    design: Design
