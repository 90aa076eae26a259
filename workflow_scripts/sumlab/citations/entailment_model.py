"""The model that a verdict may ask. A verdict can always do without it."""

from sumlab.core.errors import InputError, warn
from sumlab.core.hub import has_torch, is_at_hand
from sumlab.evaluation.metric_specs import as_entries, load_metrics
from sumlab.metrics.entailment import Entailment
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.support import Support

_WITHOUT = "so the verdicts rest on words and numbers alone"


def model_for(entry: object, language: str) -> Inference | None:
    """`entry` names `support` or `entailment`. With None, nothing is downloaded."""
    (spec,) = load_metrics(as_entries(["entailment" if entry is None else entry]), "metrics")
    if isinstance(metric := spec.build(), Support):
        return None
    if not isinstance(metric, Entailment):
        raise InputError(f"the metric {spec.name} gives no verdict; use support or entailment")
    if not spec.can_score(language):
        warn(f"the model for entailment does not know the language '{language}', {_WITHOUT}")
    elif not has_torch():
        warn(f"the model for entailment needs torch and transformers, {_WITHOUT}")
    elif entry is None and not is_at_hand(metric.model):
        warn(f"no model is at hand, {_WITHOUT}; the metric `entailment` downloads one")
    else:
        try:
            _ = metric.inference.network
        except InputError as error:
            warn(f"{error}; {_WITHOUT}")
        else:
            return metric.inference
    return None
