"""A model learns from every training document but the copies of those that it is scored on."""

import random

import pytest

import samples
from sumlab import Document, Example, Query, Reference
from sumlab.core.folds import FINAL, assign_folds
from sumlab.corpora.preparing.checks import copies_left_out, corpus_warnings
from sumlab.corpora.preparing.copies import write_copies
from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.stored import StoredModels
from sumlab.methods.running.system import System
from sumlab.methods.running.training import fit_models, texts_of, training_examples
from sumlab.reading.contents import Contents, Repairs
from sumlab.tables.corpus import FOLDS, CorpusTables, write_corpus
from sumlab.tables.left_out import reason_in
from sumlab.tables.models import load_model

WITNESS = """
from sumlab import Summarizer

class Witness(Summarizer):
    def fit(self, examples, context):
        return {"seen": [example.document.id for example in examples]}

    def predict(self, document, context):
        return [0] * len(document.sentences)
"""


def story(number, length=120):
    return " ".join(f"s{number}w{k}" for k in range(length))


def example(name, text, split, **more):
    return Example(Document(name, [text], **more), references=[Reference("Gist.")], split=split)


def others(count):
    return [example(f"other{k}", story(100 + k), "train") for k in range(count)]


def stored(folder, examples, validation="cross", background=None):
    write_corpus(Contents(Repairs(), examples, background or {}), folder, validation, True)
    corpus = CorpusTables(folder / "documents.parquet")
    folds = assign_folds(corpus.ids(corpus.training_part), 3, corpus.groups)
    FOLDS.write(folder / "folds.parquet", ({"document_id": n, "fold": k} for n, k in folds.items()))
    write_copies(corpus, folder / "copies.parquet")
    return corpus


def fit(corpus, fold=FINAL, parts=()):
    """The folder of a model that lists what it learned from."""
    method = str(samples.write(corpus.folder / "witness.py", WITNESS))
    parts = parts or [corpus.training_part]
    system = System(family="summarizers", name="witness", method=method)
    models = StoredModels(str(corpus.folder / "models"), [1], [fold])
    examples, inputs = training_examples(corpus, parts, 1000), StoredInputs({}, [])
    fit_models(system, examples, inputs, corpus, models, corpus.folder, None)
    return models.path(1, fold)


def seen(*arguments, **options):
    return set(load_model(fit(*arguments, **options))["seen"])


def are_copies(one, other):
    """By the definition, with no hashing. No pair of these tests is near the threshold."""

    def runs(document):
        words = document.sentences[0].lower().split()
        return set(zip(words, words[1:], words[2:], strict=False))

    share = len(runs(one) & runs(other)) / len(runs(one) | runs(other))
    assert not 0.35 < share < 0.85
    return share > 0.6 and one.query == other.query


@pytest.mark.parametrize("validation", ["cross", "holdout"])
@pytest.mark.parametrize("seed", range(4))
def test_a_model_leaves_out_just_the_copies_of_what_it_is_scored_on(seed, validation, tmp_path):
    rng, examples = random.Random(seed), []
    for k in range(70):
        text = story(rng.randrange(20))
        half = f"{text[: len(text) // 2]} {story(1000 + k, 80)}"
        text = rng.choice([text, text.upper(), f"By writer{k} {text}", half])
        split = rng.choice(["train"] * 3 + ["validation", "test"])
        own = {"query": rng.choice(["", "", "Why?"]), "group": f"{split}{rng.randrange(30)}"}
        examples.append(example(f"d{k}", text, split, **own))
    corpus = stored(tmp_path, examples, validation)
    documents = {each.document.id: each.document for each in examples}
    training, folds = set(corpus.ids(corpus.training_part)), corpus.folds()
    scored = {fold: {name for name in folds if folds[name] == fold} for fold in range(3)}
    scored[FINAL] = documents.keys() - training
    copies = {
        fold: {n for n in training - ids for i in ids if are_copies(documents[n], documents[i])}
        for fold, ids in scored.items()
    }
    for fold, ids in scored.items():
        assert copies[fold] and seen(corpus, fold) == training - ids - copies[fold]
    counts = len(copies[FINAL]), len(copies[0] | copies[1] | copies[2])
    for count, note in zip(counts, copies_left_out(corpus, True), strict=True):
        assert note.startswith(f"{count} of {len(training)} training documents are copies")


def test_a_text_that_is_repeated_often_is_left_out_every_time(tmp_path):
    repeated = [example(f"a{k}", story(0), "train") for k in range(40)]
    corpus = stored(tmp_path, [*repeated, *others(4), example("z", f"Ann {story(0)}", "test")])
    assert seen(corpus) == {f"other{k}" for k in range(4)}


def test_citances_do_not_tell_two_documents_apart(tmp_path):
    twins = [example(s, story(0), s, queries=[Query("q", f"On {s}.")]) for s in ("train", "test")]
    assert "train" not in seen(stored(tmp_path, [*twins, *others(4)]))


def test_no_document_is_left_out_for_an_unlabelled_one_or_for_having_no_words(tmp_path):
    examples = [example("a", story(0), "train"), example("b", story(0), "unlabelled")]
    examples += [example("c", "...", "train"), example("d", "?", "test")]
    corpus = stored(tmp_path, examples)
    assert seen(corpus) == {"a", "c"} and not list(copies_left_out(corpus, True))


def test_what_also_learns_from_the_validation_split_leaves_out_its_copies(tmp_path):
    examples = [example(split, story(0), split) for split in ("validation", "test")]
    corpus = stored(
        tmp_path, [*examples, example("v", story(1), "validation"), *others(4)], "holdout"
    )
    assert seen(corpus, parts=["train", "dev"]) == {"v", *corpus.ids("train")}


def test_word_vectors_learn_from_no_copy_of_a_test_document(tmp_path):
    examples = [example(split, story(0), split) for split in ("train", "extra", "test")]
    background = {"train": "Its full text.", "other0": "Another."}
    corpus = stored(tmp_path, [*examples, *others(1)], background=background)
    assert texts_of(corpus, False).training == ["Another.", story(100)]


def test_a_system_is_left_out_where_little_but_copies_is_there_to_learn_from(tmp_path):
    twins = [example(f"{s}{k}", story(k), s) for s in ("train", "test") for k in range(5)]
    reason = reason_in(fit(stored(tmp_path, [*twins, *others(3)])))
    assert reason.startswith("fewer than 4 training documents remain without the copies")


def test_copies_of_another_corpus_are_warned_of(tmp_path):
    tested = [example(f"t{k}", f"Ann {story(100 + k)}", "test") for k in range(1, 4)]
    ours, theirs = stored(tmp_path / "a", tested), stored(tmp_path / "b", others(3))
    (warning,) = corpus_warnings(ours, True, {"news": theirs})
    assert warning.startswith("2 of 3 test documents are copies or near copies of those of news")
    assert "'t1', of 'other1'" in warning
    assert not list(corpus_warnings(ours, False, {"news": theirs}))
