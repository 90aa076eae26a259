"""ROUGE against the figures of ROUGE-1.5.5.pl, on model-written texts.

perl_rouge.json has what the script printed for `-n 2 -2 4 -u -d -z SPL` and each set of options.
Its database of exceptions was empty, except where the options say otherwise.
"""

import json
from pathlib import Path

import pytest

import sumlab
from samples import write

PERL = json.loads(Path(__file__).with_name("perl_rouge.json").read_text("utf-8"))
# The irregular forms that the texts hold.
NOUNS = "feet foot\nleaves leaf leave\nmice mouse\nwolves wolf\nis is\n"
VERBS = (
    "ate eat,built build,fell fall,found find,froze freeze,gave give,had have,is be,known know,"
    "paid pay,running run,sang sing,spoke speak,stopped stop,sung sing,swam swim,taken take,"
    "took take,were be"
)


@pytest.mark.parametrize("options", PERL["by options"])
def test_rouge_equals_the_perl_scripts(options, tmp_path):
    arguments = {"stem": False, "sentence_breaks": "lines"} | PERL["by options"][options][
        "arguments"
    ]
    if arguments.get("exceptions"):
        write(tmp_path / "noun.exc", NOUNS)
        arguments["exceptions"] = write(tmp_path / "verb.exc", VERBS.replace(",", "\n")).parent
    expected = PERL["by options"][options]["precision and recall"]
    for case, theirs in zip(PERL["cases"], expected, strict=True):
        ours = sumlab.rouge(case["candidate"], case["references"], **arguments)
        for metric, pair in theirs.items():
            found = [ours[metric]["precision"], ours[metric]["recall"]]
            assert found == pytest.approx(pair, abs=1e-5), (case["candidate"], metric)
