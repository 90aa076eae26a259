"""The config's types. Its defaults and their meanings are in config.yaml."""

from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from sumlab.core.budget import Budget
from sumlab.core.plugins.registry import NAME_PATTERN, TASKS, Entry
from sumlab.core.validation import validate
from sumlab.methods.position.formula import check
from sumlab.reading.files import checked_encoding
from sumlab.scoring import Scoring
from sumlab.text.language_codes import language_code

WORKFLOW = Path(__file__).resolve().parents[3]

FieldName = Literal["id", "text", "summaries", "split", "title", "query", "sources", "group"]
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Encoding = Annotated[str, AfterValidator(checked_encoding)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class CorpusConfig(Section):
    path: str | None
    format: str | None
    hub: str | None
    config: str | None
    revision: str | None
    columns: dict[FieldName, str | list[str]]
    summary_lists: Literal["references", "sentences"] | None
    encoding: Encoding | None
    citances: Literal["find"] | None
    limit: PositiveInt | None
    abstract: bool
    shareable: bool | None


class ToplineConfig(Section):
    metric: Literal["rouge1", "rouge2"]
    measure: Literal["f1", "recall"]
    max_optima: PositiveInt
    seconds: PositiveFloat


class PositionConfig(Section):
    target: Literal["rate", "frequency"]
    protocol: Literal["held-out", "same-corpus"]
    population: int = Field(ge=20)
    generations: PositiveInt
    formulas: dict[
        Annotated[str, Field(pattern=r"^[A-Za-z]\w+$")], Annotated[str, AfterValidator(check)]
    ]


class Submission(Section):
    name: Name
    linker: str
    facets: str
    summarizer: str


class Published(BaseModel):
    """Every other key is a measure, with its value."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)
    __pydantic_extra__: dict[str, float]
    name: str
    source: str = ""


class Baselines(Section):
    linking: list[str]
    facets: list[str]
    summarization: list[str]


class ScoringConfig(Scoring, Section):
    """The rules of scoring, and what a study does with the scores."""

    rouge_score: bool
    resamples: int = Field(ge=100, le=100_000)
    baselines: Baselines
    metrics: list[Entry]
    objective: str
    by: str | None

    @property
    def rules(self) -> Scoring:
        return Scoring(**{name: getattr(self, name) for name in Scoring.model_fields})

    @property
    def standard_metrics(self) -> list[str]:
        return ["rouge", "words", "rouge-score"] if self.rouge_score else ["rouge", "words"]


class TableConfig(Section):
    systems: list[str]
    measures: list[str]


def _criterion(name: str) -> str:
    from sumlab.judgments.reading import TEXT_COLUMNS
    from sumlab.reading.delimited import plain_name

    if plain_name(name) in TEXT_COLUMNS:
        raise ValueError(f"a sheet's column '{name}' holds text; call the criterion otherwise")
    return name


Criterion = Annotated[str, Field(pattern=r"^\w[\w -]*$"), AfterValidator(_criterion)]


def _ascending(scale: tuple[float, float]) -> tuple[float, float]:
    if not scale[0] < scale[1]:
        raise ValueError("give the lowest rating, and then the highest")
    return scale


class RatingConfig(Section):
    systems: list[str]
    documents: PositiveInt
    criteria: list[Criterion] = Field(min_length=1)
    scale: Annotated[tuple[float, float], AfterValidator(_ascending)]
    encoding: Encoding | None


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value or []


class Config(Section):
    study: Name | None
    corpus: CorpusConfig
    corpora: dict[Name, dict[str, Any] | None]
    mirror: str | None
    language: Annotated[str, BeforeValidator(language_code)]
    words: int | None = Field(gt=0, le=10_000)
    sentences: int | None = Field(gt=0, le=5_000)
    seeds: list[NonNegativeInt] = Field(min_length=1)
    folds: int = Field(ge=2)
    training_documents: int = Field(ge=10)
    validation: Literal["cross", "holdout"] | None
    score_test: bool
    export_train: bool
    shard_size: PositiveInt | None
    gpu: bool
    vectors_from: Name | None
    vectors: list[Entry]
    features: list[Entry]
    linkers: list[Entry]
    facets: list[Entry]
    summarizers: list[Entry]
    topline: ToplineConfig | None
    position: PositionConfig | None
    submissions: list[Submission]
    runs: dict[Name, str]
    published: list[Published]
    scoring: ScoringConfig
    table: TableConfig
    rating: RatingConfig
    judgments: Annotated[list[str], BeforeValidator(_as_list)]

    @model_validator(mode="before")
    @classmethod
    def _score_in_the_studys_language(cls, values: dict[str, Any]) -> dict[str, Any]:
        scoring, code = values["scoring"], language_code(values["language"])
        if not isinstance(scoring, Mapping):
            return values
        if language_code(scoring.get("language", code)) != code:
            raise ValueError("set `language` at the top, and not under `scoring`")
        return values | {"scoring": {**scoring, "language": code}}

    @property
    def budget(self) -> Budget:
        return Budget.of(self.words, self.sentences)

    @property
    def most_of_train(self) -> int | None:
        """How many documents of a train split that is not scored get any work."""
        return None if self.export_train else self.training_documents


def load_config(*overlays: Mapping[str, Any], where: str = "config") -> Config:
    """config.yaml under overlays, of which the last wins. Overlays that name systems of their own
    get none of the default study's."""
    no_systems: dict[str, Any] = {family: [] for family in TASKS if names_systems(*overlays)}
    return validate(Config, reduce(merged, [no_systems, *overlays], _defaults()), where)


def names_systems(*overlays: Mapping[str, Any]) -> bool:
    return any(family in overlay for overlay in overlays for family in TASKS)


def default_entries(family: str) -> list[Entry]:
    return _defaults()[family]


def states_language(*overlays: Mapping[str, Any]) -> bool:
    """Otherwise English is only assumed."""
    return reduce(merged, overlays, _defaults())["language"] is not None


@cache
def _defaults() -> Mapping[str, Any]:
    return yaml.safe_load((WORKFLOW / "config.yaml").read_text("utf-8"))


def merged(defaults: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    """Maps are merged, and lists are replaced. So is the budget, as a whole."""
    values = dict(defaults)
    if any(overlay.get(unit) not in (None, "null") for unit in Budget._fields):
        values |= {unit: None for unit in Budget._fields if unit in values}
    for key, value in overlay.items():
        if isinstance(value, Mapping) and isinstance(values.get(key), Mapping):
            value = merged(values[key], value)
        # `--config topline=null` arrives as text.
        values[key] = None if value == "null" else value
    return values
