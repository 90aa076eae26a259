"""The config, the keywords and the flags are the same rules of scoring, with the same defaults."""

from typing import get_args

import pytest
import yaml

from sumlab.api.keywords import ScoringKeywords, scoring_of
from sumlab.cli.arguments import build_parser
from sumlab.cli.console import scoring_from
from sumlab.evaluation.design import OBJECTIVE, RESAMPLES
from sumlab.scoring import Scoring
from workflows import ROOT

COMMANDS = [["rouge", "a"], ["compare", "a", "--gold", "b"], ["correlate", "a"]]


def test_the_config_has_the_codes_defaults():
    written = yaml.safe_load((ROOT / "config.yaml").read_text("utf-8"))["scoring"]
    defaults = Scoring().model_dump(exclude={"language"})  # which is a key of the whole study
    assert {name: written[name] for name in defaults} == defaults
    assert (written["objective"], written["resamples"]) == (OBJECTIVE, RESAMPLES)
    assert build_parser().parse_args(["correlate", "a"]).resamples == RESAMPLES


def choices(annotation):
    return {c for a in get_args(annotation) for c in ([a] if isinstance(a, str) else choices(a))}


def test_the_keywords_are_the_fields_with_their_choices():
    keywords = {name: choices(kind) for name, kind in ScoringKeywords.__annotations__.items()}
    keywords["references"] = keywords.pop("reference_rule")
    assert keywords == {name: choices(f.annotation) for name, f in Scoring.model_fields.items()}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_every_field_has_a_flag_that_sets_it(command, tmp_path):
    def scoring(*flags):
        return scoring_of(scoring_from(build_parser().parse_args([*command, *map(str, flags)])))

    (tmp_path / "stop").write_text("the")
    (tmp_path / "noun.exc").write_text("mice mouse")
    given = {
        "language": (["--language", "German"], "de"),
        "stem": (["--no-stem"], False),
        "stopwords": (["--stopwords", tmp_path / "stop"], frozenset(["the"])),
        "exceptions": (["--exceptions", tmp_path], str(tmp_path)),
        "tokenizer": (["--tokenizer", "unicode"], "unicode"),
        "max_words": (["--max-words", 5], 5),
        "references": (["--references", "best"], "best"),
        "average": (["--average", "pooled"], "pooled"),
        "sentence_breaks": (["--sentence-breaks", "lines"], "lines"),
        "clean": (["--no-clean"], False),
    }
    assert given.keys() == Scoring.model_fields.keys() and scoring() == Scoring()
    for name, (flags, value) in given.items():
        assert dict(scoring(*flags)) == dict(Scoring()) | {name: value}
