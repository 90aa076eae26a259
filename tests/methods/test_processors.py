"""Another processor's code, and another number of threads, give the same choices and scores."""

import json
import os
import subprocess
import sys

import pytest

OLDER = {
    "OPENBLAS_CORETYPE": "Sandybridge",
    "NUMBA_CPU_NAME": "generic",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
}
CODE = """
import json, sys, sumlab
from sumlab.methods.running.families import declaration_of, outputs_of
from sumlab.core.plugins.registry import plugin_class
from sumlab.methods.base import Context, Need
from sumlab.text.language import language

def output(method, document):
    return outputs_of(method, declaration_of(method), [document], context)[0]

examples = sumlab.read_corpus(limit=8)
train = [e for e in examples if e.split != "test"]
test = [e for e in examples if e.split == "test"]
context = Context("system", 1, 75, language("en"))
context.inputs = {
    Need("features", name): {
        e.document.id: output(plugin_class("features", name)(), e.document) for e in examples
    }
    for name in ("structure", "lexical")
}
found = {}
for name in ("expected-rouge", "lexrank", "mmr", "lsa", "pacsum", "hiporank", "submodular"):
    method = plugin_class("summarizers", name)()
    context.model = method.fit(train, context) if method.defines("fit") else {}
    summaries = [output(method, e.document) for e in test]
    found[name] = [[*s.sentences, *s.scores] for s in summaries]
for name in ("logistic", "sumlab"):
    method = plugin_class("linkers", name)()
    context.model = method.fit(train, context)
    found[f"linker {name}"] = [[*k.sentences, *k.scores] for e in test for k in output(method, e.document)]
socotra = [e.document for e in sumlab.read_corpus(sys.argv[1]) if "socotra" in e.document.id]
found["socotra"] = [list(s.sentences) for s in sumlab.summarize(socotra, "mmr")]
print(json.dumps(found))
"""


def test_trained_and_untrained_systems_agree_with_an_older_processors(shared):
    command = [sys.executable, "-c", CODE, shared / "data/gum/other.jsonl"]
    runs = [
        subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE)
        for variables in ({"OPENBLAS_NUM_THREADS": "2"}, OLDER | {"OPENBLAS_NUM_THREADS": "1"})
    ]
    ours, older = (json.loads(run.communicate()[0]) for run in runs)
    assert ours.keys() == older.keys() and all(ours.values())
    for name in ours:
        for first, second in zip(ours[name], older[name], strict=True):
            assert first == pytest.approx(second, abs=1e-9), name
