"""How summaries are scored. The config, the flags, the keywords and a bundle are made from this."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveInt,
    field_serializer,
    model_validator,
)

from sumlab.core.validation import validate
from sumlab.text.language_codes import language_code
from sumlab.text.wordnet import exception_files, read_exceptions

if TYPE_CHECKING:
    from sumlab.text.tokens import Tokenizer

_PathAsText = BeforeValidator(lambda value: str(value) if isinstance(value, Path) else value)


class Scoring(BaseModel):
    """The rules that a metric scores under. Its defaults are those of every part of sumlab."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    language: Annotated[str, BeforeValidator(language_code)] = Field(
        default="en",
        description="An ISO 639-1 code or an English name. Without one, texts that do not look "
        "like English are refused.",
    )
    stem: bool = Field(
        default=True, description="Whether words are stemmed before they are counted."
    )
    stopwords: Annotated[str | frozenset[str] | None, _PathAsText] = Field(
        default=None, description="A file of words to leave out."
    )
    exceptions: Annotated[str | tuple[tuple[str, str], ...] | None, _PathAsText] = Field(
        default=None,
        description="A folder with WordNet's lists of irregular forms, which are looked up before "
        "English is stemmed.",
    )
    tokenizer: Literal["perl", "unicode"] | None = Field(
        default=None,
        description="perl keeps only a to z and 0 to 9, as ROUGE-1.5.5 does, and is the default "
        "for English. unicode keeps every script, and is the default for other languages.",
    )
    max_words: PositiveInt | None = Field(
        default=None, description="Cut every text to this many words before it is scored."
    )
    references: Literal["average", "best", "best-f1", "best-rouge1", "mean"] = Field(
        default="average",
        description="The rule for several references. average sums their counts, and mean "
        "averages the scores against each. best takes the one with the best recall, best-f1 the "
        "one with the best F1, and best-rouge1 the one with the best ROUGE-1 F1.",
    )
    average: Literal["documents", "pooled"] = Field(
        default="documents",
        description="documents averages each document's score, and pooled sums the counts first.",
    )
    sentence_breaks: Literal["detect", "lines", "none"] = Field(
        default="detect",
        description="Where sentences end, for ROUGE-L. detect finds them, lines takes each line "
        "as one, and none takes a whole text as one.",
    )
    clean: bool = Field(
        default=True,
        description="Whether a chat model's reasoning, preamble, closing offer and Markdown marks "
        "are removed from a summary before it is scored.",
    )

    @model_validator(mode="after")
    def _check_the_rules_fit(self) -> "Scoring":
        if self.exceptions and not (self.stem and self.language == "en"):
            raise ValueError(
                "`exceptions` are looked up when English is stemmed, and not otherwise"
            )
        if self.references == "mean" and self.average == "pooled":
            raise ValueError("`references: mean` averages scores, so counts cannot be pooled")
        return self

    @field_serializer("stopwords", when_used="json")
    def _in_order(self, stopwords: str | frozenset[str] | None) -> str | list[str] | None:
        return sorted(stopwords) if isinstance(stopwords, frozenset) else stopwords

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Scoring":
        """From a user's flags or keywords, where None stands for the default."""
        return validate(cls, {k: value for k, value in settings.items() if value is not None}, "")

    @property
    def files(self) -> list[str]:
        """The word lists that it names."""
        stop_list = [self.stopwords] if isinstance(self.stopwords, str) else []
        lists = exception_files(self.exceptions) if isinstance(self.exceptions, str) else []
        return [*stop_list, *map(str, lists)]

    def with_files_read(self) -> "Scoring":
        """With the words of its lists in place of their paths."""
        from sumlab.reading.files import read_words

        read: dict[str, Any] = {}
        if isinstance(self.stopwords, str):
            read["stopwords"] = read_words(self.stopwords)
        if isinstance(self.exceptions, str):
            read["exceptions"] = read_exceptions(self.exceptions)
        return self.model_copy(update=read)

    def for_toplines(self) -> "Scoring":
        """A topline is for one document. The mean of several F1 scores has no exact search, and
        summed counts come closest to it."""
        references = "average" if self.references == "mean" else self.references
        return self.model_copy(update={"references": references, "average": "documents"})

    def build_tokenizer(self) -> "Tokenizer":
        from sumlab.text.tokens import Tokenizer

        lists: Any = self.with_files_read()
        return Tokenizer(
            kind=self.tokenizer or ("perl" if self.language == "en" else "unicode"),
            stem=self.stem,
            stopwords=lists.stopwords or frozenset(),
            max_words=self.max_words,
            language=self.language,
            exceptions=tuple(
                (form.encode(), word.encode()) for form, word in lists.exceptions or ()
            ),
            assumes_english="language" not in self.model_fields_set and not self.tokenizer,
        )
