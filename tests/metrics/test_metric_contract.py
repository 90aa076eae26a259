"""What every metric must do. A new file in metrics/ is tested here."""

import subprocess
import sys

import pytest

import samples
import sumlab
from sumlab import Document, Example, InputError, Reference
from sumlab.core.plugins.registry import plugin_names
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import compare
from sumlab.evaluation.metric_specs import load_metrics

# `pairwise` needs a second system, and has tests of its own.
METRICS = [name for name in plugin_names("metrics") if name != "pairwise"]
EXAMPLES = [
    Example(Document(r["id"], r["sentences"]), [], [Reference(r["summaries"][0])])
    for r in samples.records(4)
]
PERFECT = {example.document.id: example.summaries()[0] for example in EXAMPLES}
AWKWARD = dict(zip(PERFECT, ["", "...", "Blåbær 新闻\nparser"], strict=False))


def scores(entry, summaries, examples=EXAMPLES):
    return samples.scores(entry, summaries, examples)


@pytest.fixture(params=METRICS)
def metric(request, encoder, entailer, server):
    server.answer = lambda prompt: (
        "5" if any(text in prompt for text in map("Summary:\n{}".format, PERFECT.values())) else "1"
    )
    params = {
        "bertscore": {"model": str(encoder), "layer": 1},
        "entailment": {"model": str(entailer)},
        "judge": {"model": "m", "base_url": server.url},
    }
    return {"metric": request.param, **params.get(request.param, {})}


def measures_of(entry):
    return load_metrics([entry], "metrics")[0].declaration.measures


def test_a_metric_gives_every_measure_that_it_declares_for_any_summary(metric):
    declared = {measure.name for measure in measures_of(metric)}
    assert declared and declared <= scores(metric, AWKWARD).keys()


def test_a_documents_counts_do_not_depend_on_the_others(metric):
    def counts(examples):
        _, tallies = samples.tallies(metric, PERFECT | AWKWARD, examples)
        return {
            (tally.figure, name, item): row
            for tally in tallies
            for name, item, row in zip(tally.document_ids, tally.items, tally.counts, strict=True)
        }

    together = counts(EXAMPLES)
    for example in EXAMPLES:
        for key, numbers in counts([example]).items():
            assert numbers == pytest.approx(together[key], abs=1e-5)


def test_the_reference_itself_is_on_the_better_side_of_a_tested_measure(metric):
    best, worst = scores(metric, PERFECT), scores(metric, AWKWARD)
    for measure in measures_of(metric):
        if measure.tested:
            assert (best[measure.name] < worst[measure.name]) == measure.lower_is_better


def test_declaring_every_metric_loads_no_scientific_library():
    code = f"""
import sys
from sumlab.core.plugins.registry import plugin_class
for name in {METRICS}:
    plugin_class("metrics", name)(**({{"model": "m"}} if name == "judge" else {{}})).declare()
print(*{{name.split(".")[0] for name in sys.modules}})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not {"numpy", "pyarrow", "numba", "nltk", "torch"} & loaded


EXCESS = """
from sumlab import Measure, Metric, MetricDeclaration

class Excess(Metric):
    result: object = None

    def declare(self):
        return MetricDeclaration(measures=[Measure("excess", "Excess", lower_is_better=True)])

    def count(self, cases, scoring):
        if self.result is not None:
            return eval(self.result)
        return [{"ours": len(c.summary), "theirs": len(c.references[0])} for c in cases]

    def figures(self, sums):
        return {"excess": sums["ours"] / sums["theirs"]}
"""


def test_a_formula_is_applied_to_the_sums_and_its_direction_decides_who_wins(tmp_path):
    file = str(samples.write(tmp_path / "excess.py", EXCESS))
    examples = [Example(Document(n, []), [], [Reference(t)]) for n, t in (("a", "x"), ("b", "xyz"))]
    systems = {"long": {"a": "12345", "b": "123"}, "short": {"a": "1", "b": "1"}}
    assert scores(file, systems["long"], examples) == {"excess": (5 + 3) / (1 + 3)}
    (evaluator, long), (_, short) = (
        samples.tallies(file, systems[n], examples, n) for n in systems
    )
    design = Design({"summarization": measures_of(file)}, {"summarization": ["long"]})
    (row,) = compare(evaluator.collect(long + short), design).tests
    assert (row["difference"], row["wins"], row["losses"]) == (-1.5, 2, 0)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([], "gave 0 results for 4 cases"),
        ([0.5] * 4, "document 'd0000': each case needs a dict"),
        ([{"a": 1}, {"b": 1}] * 2, "document 'd0001': each case needs a dict with the same"),
        ([{"a": float("nan")}] * 4, "'a' must be one finite number or three"),
        ([{"a": 1}, {"a": "1"}] * 2, "document 'd0001': 'a' must be one finite number"),
        ([{"a": 1}, {"a": (1, 1, 1)}] * 2, "document 'd0001': 'a' must be one finite number"),
        ([{"a": (1, 2)}] * 4, "'a' must be one finite number or three"),
    ],
)
def test_what_a_metric_gives_is_checked(result, message, tmp_path):
    file = str(samples.write(tmp_path / "excess.py", EXCESS))
    with pytest.raises(InputError, match=message):
        scores({"metric": file, "result": repr(result).replace("nan", "float('nan')")}, PERFECT)


def test_a_measure_that_count_does_not_give_is_named():
    class Digits(sumlab.Metric):
        def declare(self):
            return sumlab.MetricDeclaration(measures=[sumlab.Measure("digits", "Digits")])

        def count(self, cases, scoring):
            return [{"digits": (1, 2, 3)} for _ in cases]

    with pytest.raises(InputError, match="declares digits, but its `count` gives digits_f1"):
        sumlab.compare({"a": ["One."]}, ["Two."], metrics=[Digits])


@pytest.mark.parametrize(
    ("scoring", "message"),
    [
        ({"metrics": ["rogue"]}, "unknown metric 'rogue'; did you mean 'rouge'"),
        ({"metrics": [{"metric": "rouge", "name": "again"}]}, "both have a measure 'rouge1_f1'"),
        ({"objective": "rouge1-f1"}, "did you mean 'rouge1_f1'"),
    ],
)
def test_a_mistake_in_the_config_is_named(scoring, message):
    with pytest.raises(InputError, match=message):
        samples.study({"scoring": scoring})


def pairs_scored(name, summaries, references, **params):
    examples = [
        Example(Document(str(k), ["a a a b"]), [], [*map(Reference, texts)])
        for k, texts in enumerate(references)
    ]
    by_id = {str(k): text for k, text in enumerate(summaries)}
    return scores({"metric": name, **params}, by_id, examples)


def test_chrf_and_bleu_are_sacrebleus_corpus_scores():
    import sacrebleu

    pair = ["the cats sat on a mat"], [["the cat was sitting on the mat"]]
    assert pairs_scored("chrf", *pair) == {"chrf": pytest.approx(27.606430)}
    assert pairs_scored("bleu", *pair) == {"bleu": pytest.approx(9.042266)}
    records = list(samples.records(12))
    summaries = ["", "We", *(" ".join(r["sentences"][:2]) for r in records[2:])]
    references = [[r["summaries"][0], r["sentences"][3]] for r in records]
    for name, theirs in (("chrf", sacrebleu.corpus_chrf), ("bleu", sacrebleu.corpus_bleu)):
        expected = theirs(summaries, list(zip(*references, strict=True))).score
        assert pairs_scored(name, summaries, references) == {name: pytest.approx(expected)}


def test_fragments_by_hand():
    assert pairs_scored("fragments", ["a a b"], [["x"]])["density"] == 3
    found = pairs_scored("fragments", ["a b c a"], [["x"]])
    assert found == pytest.approx(
        {
            "coverage": 3 / 4,
            "density": 5 / 4,
            "compression": 1,
            "novel_1grams": 1 / 3,
            "novel_2grams": 2 / 3,
            "novel_3grams": 1,
        }
    )


def test_bertscore_equals_the_bert_score_packages(encoder):
    import bert_score

    records = list(samples.records(20))
    summaries = [" ".join(record["sentences"][1:3]) for record in records]
    references = [[record["summaries"][0], record["sentences"][4]] for record in records]
    theirs = bert_score.score(summaries, references, model_type=str(encoder), num_layers=1)
    ours = pairs_scored("bertscore", summaries, references, model=str(encoder), layer=1)
    expected = [figures.mean().item() for figures in theirs]
    assert [ours[f"bertscore_{name}"] for name in ("precision", "recall", "f1")] == pytest.approx(
        expected, abs=1e-5
    )
