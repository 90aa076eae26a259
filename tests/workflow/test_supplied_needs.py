"""A system's need that the config does not list is the built-in method of that name."""

import pytest

import samples
import sumlab


@pytest.mark.parametrize(
    ("config", "system", "need"),
    [({"linkers": [], "summarizers": ["query"]}, "summarizers/query", "linkers/bm25"),
     ({"linkers": []}, "summarizers/query", "linkers/bm25"),
     ({"linkers": ["bm25"], "summarizers": [{"method": "query", "linker": "tfidf"}]}, "summarizers/query", "linkers/tfidf"),
     ({"features": [], "summarizers": ["expected-rouge"]}, "summarizers/expected-rouge", "features/structure"),
     ({"summarizers": [{"method": "generate", "model": "m", "extract": "lexrank"}]}, "summarizers/generate", "summarizers/lexrank")],
)  # fmt: skip
def test_it_is_supplied_and_gets_no_place_in_the_results(config, system, need):
    study = samples.study(config)
    assert study.systems[system].inputs[need] == need and system not in study.left_out
    assert study.systems[need].batch and need not in [each.path for each in study.listed]


def test_an_entry_of_that_name_comes_first():
    study = samples.study(
        {"linkers": [{"name": "bm25", "method": "tfidf"}], "summarizers": ["query"]}
    )
    assert study.systems["linkers/bm25"].method == "tfidf"


def test_a_name_that_no_method_has_is_still_refused():
    with pytest.raises(sumlab.InputError, match="unknown name under linkers 'bm52'"):
        samples.study({"summarizers": [{"method": "query", "linker": "bm52"}]})
