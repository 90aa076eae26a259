"""How often a verdict is wrong. Whatever shows verdicts to a person says this too."""

from typing import NamedTuple

from sumlab.metrics.faithfulness.verdicts import Kind


class ErrorRates(NamedTuple):
    """In percent, on a test set, as `python -m benchmarks.citations` prints them."""

    missed: int  # of the claims that people did not find supported, those called `supported`
    false_alarms: int  # of those that they did, those called anything else


# By the kind of claim, and by whether a model read the evidence.
RATES: dict[tuple[Kind, bool], ErrorRates] = {
    ("citation", False): ErrorRates(39, 41),
    ("citation", True): ErrorRates(31, 48),
    ("summary", False): ErrorRates(26, 31),
    ("summary", True): ErrorRates(23, 34),
}
_MEASURED_ON: dict[Kind, tuple[str, str, str]] = {
    "citation": ("Citation-Integrity's biomedical citations", "faulty", "accurate"),
    "summary": ("WiCE's claims from Wikipedia", "unsupported or half-supported", "supported"),
}


def caveat(kind: Kind, has_model: bool, language: str) -> str:
    (data, bad, good), rates = _MEASURED_ON[kind], RATES[kind, has_model]
    how = "with the default model for entailment" if has_model else "without a model"
    elsewhere = "" if language == "en" else " They were not measured in this language."
    return (
        f"A verdict says where to look first, and is no proof. On {data}, and {how}, verdicts "
        f"passed {rates.missed}% of the {bad} ones, and questioned {rates.false_alarms}% of the "
        f"{good} ones.{elsewhere}"
    )
