"""A system's need that the config does not list is the built-in method of that name."""

import pytest

import samples
import sumlab


@pytest.mark.parametrize(
    ("config", "system", "need"),
    [({"linkers": [], "summarizers": ["query"]}, "summarizers/query", "linkers/bm25"),
     ({"summarizers": ["njust"], "vectors": []}, "summarizers/njust", "vectors/fasttext"),
     ({"summarizers": ["jadavpur"]}, "summarizers/jadavpur", "facets/jadavpur@jadavpur"),
     ({"linkers": ["bm25"], "summarizers": [{"method": "query", "linker": "tfidf"}]}, "summarizers/query", "linkers/tfidf"),
     ({"features": [], "summarizers": ["expected-rouge"]}, "summarizers/expected-rouge", "features/structure"),
     ({"summarizers": [{"method": "generate", "model": "m", "extract": "lexrank"}]}, "summarizers/generate", "summarizers/lexrank")],
)  # fmt: skip
def test_it_is_supplied_and_gets_no_place_in_the_results(config, system, need):
    study = samples.study(config)
    assert study.systems[system].inputs[need] == need
    assert need not in [each.path for each in study.listed]


def test_an_entry_of_that_name_comes_first():
    study = samples.study(
        {"linkers": [{"name": "bm25", "method": "tfidf"}], "summarizers": ["query"]}
    )
    assert study.systems["linkers/bm25"].method == "tfidf"


def test_a_name_that_no_method_has_is_still_refused():
    with pytest.raises(sumlab.InputError, match="unknown name under linkers 'bm52'"):
        samples.study({"summarizers": [{"method": "query", "linker": "bm52"}]})


@pytest.mark.parametrize("name", ["njust", "jadavpur", "query"])
def test_a_system_named_alone_is_the_one_that_the_default_study_has(name):
    alone = samples.study({"summarizers": [name], "vectors": [], "features": []})
    path = f"summarizers/{name}"
    assert alone.systems[path] == samples.study({}).systems[path]


@pytest.mark.parametrize(
    ("config", "listed"),
    [({"summarizers": ["lead", "sumlab"]}, ["summarizers/lead", "summarizers/sumlab"]),
     ({"linkers": ["bm25"]}, ["linkers/bm25"]),
     ({"summarizers": ["lead"], "position": {}}, ["summarizers/lead", "equations/learned"]),
     ({"summarizers": [{"method": "genetic", "position": "learned1"}]}, ["summarizers/genetic", "equations/learned"]),
     ({"summarizers": ["genetic"]}, ["summarizers/genetic"])],
    ids=str,
)  # fmt: skip
def test_a_config_that_names_systems_gets_only_those_and_their_stages(config, listed):
    study = samples.study(config)
    assert [system.path for system in study.listed if system.task] == listed
    assert "summarizers/topline" in study.systems


def test_a_stage_that_a_system_needs_cannot_be_turned_off():
    with pytest.raises(sumlab.InputError, match="needs equations, which the config turns off"):
        samples.study({"position": None})
