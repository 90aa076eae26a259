"""The newer summarizers, against values worked by hand or by their definitions."""

import random
from dataclasses import replace

import numpy as np
import pytest

from samples import output
from sumlab import Context, Document, Example, Link, Need, Query
from sumlab.core.budget import NO_LIMIT
from sumlab.core.documents import Reference
from sumlab.core.plugins.registry import plugin_class
from sumlab.methods.base import TOPLINES
from sumlab.methods.learning import finetuning
from sumlab.text.language import language
from sumlab.text.structure import structure
from sumlab.text.vector_space import tfidf


def summarizer(name, **params):
    return plugin_class("summarizers", name)(**params)


def context_with(inputs=None, words=NO_LIMIT, code="en", **more):
    return Context("test", 1, words, language(code), inputs or {}, **more)


def scores_from_vectors(name, vectors, sections=(), **params):
    document = Document("d", ["A sentence."] * len(vectors), sections=list(sections))
    table = {"d": dict(enumerate(np.array(vectors, float).T))}
    context = context_with({Need("features", "given"): table})
    return summarizer(name, embeddings="given", **params).predict(document, context)


def test_pacsum():
    # The cosines are .6 for (0, 1), 0 for (0, 2) and .8 for (1, 2). Less .2: .4, 0 and .6.
    scores = scores_from_vectors("pacsum", [[1, 0], [0.6, 0.8], [0, 1]], beta=0.25, earlier=0.3)
    assert scores == pytest.approx([0.7 * 0.4, 0.7 * 0.6 - 0.3 * 0.4, -0.3 * 0.6])


def test_hiporank():
    x, y = [1, 0], [0, 1]
    scores = scores_from_vectors("hiporank", [x, x, y, y, x], "aaabc", mu=0.5)
    # In section a, the middle sentence's edges count for its neighbours alone. So does section b's.
    within = [(1 + 0.5) / 2, 0, (0.5 + 0.5) / 2, 0, 0]
    x_to_a, y_to_a = 2 / 5**0.5 / 2 + 0.5, 1 / 5**0.5 / 2 + 0.5
    x_to_all, y_to_all = (x_to_a + 0.5 + 1) / 3, (y_to_a + 1 + 0.5) / 3
    across = [x_to_all, x_to_all, y_to_all, 1 / 3, x_to_all]
    assert scores == pytest.approx(np.add(within, 0.5 * np.array(across)))


def test_submodular_is_greedy_on_its_objective():
    rng = random.Random(1)
    topics = [["cat", "purr", "fur", "milk", "paw"], ["ship", "sail", "sea", "port", "wave"]]
    sentences = [" ".join(rng.choices(topics[k % 2], k=rng.randint(3, 6))) for k in range(10)]
    vectors = tfidf([sentence.split() for sentence in sentences])
    cosines = vectors @ vectors.T

    def objective(chosen):
        covered = np.minimum(cosines[:, chosen].sum(axis=1), 2 / 10 * cosines.sum(axis=1))
        rewards = [sum(cosines[k].mean() for k in chosen if k % 2 == topic) for topic in (0, 1)]
        return covered.sum() + 6 * np.sqrt(rewards).sum()

    order = []
    for _ in range(4):
        rest = [k for k in range(10) if k not in order]
        order.append(max(rest, key=lambda k: objective([*order, k])))
    method = summarizer("submodular", saturation=2)
    scores = method.predict(Document("d", sentences), context_with(sentences=4))
    assert np.argsort(-scores)[:4].tolist() == order


def test_the_expected_community_summary_passes_over_a_repeat():
    sentences = ["Cats purr softly.", "Cats purr softly.", "Dogs bark loudly.", "Fish swim."]
    document = Document("d", sentences, queries=[Query("q", "")])
    links = {"d": [Link("q", (0,), scores=(0.36, 0.34, 0.3, 0.0))]}
    context = context_with({Need("linkers", "sumlab"): links}, words=6)
    assert output(summarizer("community"), document, context).sentences == (0, 1)
    assert output(summarizer("community", selection="expected"), document, context).sentences == (
        0,
        2,
    )


def cued_examples(count, cue, letters, space):
    """The reference is the one sentence that has the cue, wherever it stands."""
    rng, examples = random.Random(2), []
    for number in range(count):
        sentences = [space.join(rng.choices(letters, k=6)) for _ in range(6)]
        best = rng.randrange(6)
        sentences[best] = cue + space + space.join(rng.choices(letters, k=4))
        examples.append(
            (Example(Document(f"d{number}", sentences), [], [Reference(sentences[best])]), best)
        )
    return examples


@pytest.mark.parametrize(
    ("code", "cue", "letters", "space"),
    [
        ("en", "zebra crossing", [f"w{k}" for k in range(200)], " "),
        ("zh", "总结", [chr(0x5100 + k) for k in range(200)], ""),
    ],
    ids=["en", "zh"],
)
def test_expected_rouge_learns_what_references_repeat(code, cue, letters, space):
    examples = cued_examples(60, cue, letters, space)
    features = {e.document.id: structure(e.document) for e, _ in examples}
    context = context_with({Need("features", "structure"): features}, code=code, sentences=1)
    method = summarizer("expected-rouge", rounds=50)
    context.model = method.fit([example for example, _ in examples[:45]], context)
    assert all(output(method, e.document, context).sentences == (k,) for e, k in examples[45:])


def test_expected_rouge_cuts_a_sentence_when_none_fits_and_it_may():
    examples = [example for example, _ in cued_examples(4, "zebra", ["ab", "cd", "ef"], " ")]
    features = {e.document.id: structure(e.document) for e in examples}
    context = context_with({Need("features", "structure"): features}, words=2)
    context.model = summarizer("expected-rouge", rounds=2).fit(examples, context)
    texts = [
        output(summarizer("expected-rouge", overflow=rule), examples[0].document, context).text
        for rule in ("skip", "cut")
    ]
    assert [len(text.split()) for text in texts] == [0, 2]


def test_imported_summaries_are_cut_only_on_request():
    context = context_with(words=3, model={"samples": [{"d": "Cats purr. Dogs bark."}]})
    texts = [
        output(
            summarizer("outputs", path="x", overflow=rule), Document("d", ["Text."]), context
        ).text
        for rule in ("skip", "cut")
    ]
    assert texts == ["Cats purr.\nDogs bark.", "Cats purr.\nDogs"]


@pytest.fixture
def tagging(encoder):
    import samples

    examples = cued_examples(40, " ".join(samples.NOUNS[:1] * 2), samples.NOUNS[1:5], " ")
    credits = {e.document.id: [float(k == best) for k in range(6)] for e, best in examples}
    method = summarizer("bertsumext", model=str(encoder), epochs=2, batch=4, learning_rate=0.01)
    return method, [example for example, _ in examples], context_with({TOPLINES: credits})


def test_bertsumext_resumes_where_it_was_killed_and_ends_the_same(tagging, tmp_path, monkeypatch):
    import torch

    method, examples, context = tagging
    whole = method.fit(examples, context)["weights"]
    context, steps = replace(context, checkpoint=tmp_path / "new/checkpoint"), []

    def killed_at_step_7(items, _):
        for step in items:
            steps.append(step)
            if len(steps) == 8:
                raise KeyboardInterrupt
            yield step

    monkeypatch.setattr(finetuning, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(finetuning, "progress", killed_at_step_7)
    with pytest.raises(KeyboardInterrupt):
        method.fit(examples, context)
    resumed = method.fit(examples, context)["weights"]
    assert steps == [*range(8), *range(7, 20)]
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_bertsumext_learns_from_a_sentences_words_wherever_it_stands(tagging):
    method, examples, context = tagging
    context.model = method.model_copy(update={"epochs": 10}).fit(examples[:30], context)
    context.model = method.open_model(context)
    for document in (example.document for example in examples[30:]):
        best = np.argmax(context.inputs[TOPLINES][document.id])
        assert method.predict(document, context).argmax() == best


def test_bertsumext_reads_whole_sentences_a_window_at_a_time(encoder):
    from sumlab.methods.learning.sentence_tagger import SentenceTagger

    windows = SentenceTagger(str(encoder), 16).windows(["a " * 5, "b " * 7, "c " * 50, "d"])
    assert [(w.markers, len(w.tokens), list(w.sentences)) for w in windows] == [
        ([0, 7], 16, [0, 1]),
        ([0], 16, [2]),
        ([0], 3, [3]),
    ]


@pytest.mark.parametrize("name", ["mmr", "sumbasic", "submodular", "lexrank"])
@pytest.mark.parametrize("control", [{"block_trigrams": True}, {"redundancy": 0.3}])
def test_a_sentence_that_is_blocked_takes_none_of_the_budget(name, control):
    repeats = [f"The old river dam broke {when}." for when in ("today", "early", "again")]
    others = ["Crews came from several nearby towns.", "Schools will stay closed until Monday."]
    params = {"relevance": 1} if name == "mmr" else {}
    method, document = summarizer(name, **params, **control), Document("d", repeats + others)
    chosen = output(method, document, context_with(words=18)).sentences
    assert chosen[0] in (0, 1, 2) and chosen[1:] == (3, 4)


def test_the_genetic_search_refuses_a_setting_that_it_would_ignore():
    with pytest.raises(ValueError, match="redundancy"):
        summarizer("genetic", redundancy=0.5).declare()
