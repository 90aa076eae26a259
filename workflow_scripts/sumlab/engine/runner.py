"""Fitting a system and running it over documents: the work of the generic pair of rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.jobs import progress
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.models import load_model, model_folder, save_model
from sumlab.engine.predictions import Output, for_seed, read_features, read_links
from sumlab.engine.registry import plugin_class
from sumlab.method import EQUATIONS, TOPLINES, Context, Method, Need
from sumlab.position.store import read_formulas
from sumlab.text.language import language
from sumlab.text.wordvectors import WordVectors
from sumlab.topline.store import read_credits

# A system as plain data: family, name, method, params, seeds, words and language.
Spec = Mapping[str, Any]
Paths = Mapping[Need, Sequence[str]]


def build_method(spec: Spec) -> Method:
    return plugin_class(spec["family"], spec["method"])(**spec["params"])


def base_context(spec: Spec, seed: int) -> Context:
    return Context(Path(spec["method"]).stem, seed, spec["words"], language(spec["language"]))


def need_paths(inputs: Mapping[str, Any]) -> Paths:
    """A job's inputs named `family:name`."""
    return {Need(*name.split(":")): paths for name, paths in inputs.items() if ":" in name}


def contexts(
    spec: Spec, paths: Paths, corpus: CorpusTables, ids: Sequence[str]
) -> Iterator[Context]:
    """One for each seed."""
    shared: dict[Need, Any] = {}
    seeded = {}
    for need, files in paths.items():
        if need == TOPLINES:
            shared[need] = read_credits(files)
        elif need == EQUATIONS:
            formulas = read_formulas(files[0])
            folds = {} if -1 in formulas else corpus.folds()
            shared[need] = {name: formulas[folds.get(name, -1)] for name in ids}
        elif need.family == "vectors":
            shared[need] = WordVectors(load_model(next(Path(files[0]).glob("seed-*"))))
        elif need.family == "features":
            shared[need] = read_features(files)
        else:
            seeded[need] = read_links(files)
    for seed in spec["seeds"]:
        inputs = shared | {need: for_seed(runs, seed) for need, runs in seeded.items()}
        yield replace(base_context(spec, seed), inputs=inputs)


def fit_system(spec: Spec, paths: Paths, corpus: CorpusTables, part: str, folder: str) -> None:
    """For `dev`, one model a fold; for `test`, one from all dev documents; for `all`, no gold."""
    method = build_method(spec)
    examples = [] if part == "all" else corpus.examples(corpus.ids("dev"))
    folds = corpus.folds() if part == "dev" else {}
    held_out: list[int | None] = [*sorted(set(folds.values()))]
    runs = [
        (context, fold)
        for context in contexts(spec, paths, corpus, [e.document.id for e in examples])
        for fold in held_out or [None]
    ]
    for context, fold in progress(runs, f"{spec['name']}: {part} models"):
        kept = [e for e in examples if fold is None or folds[e.document.id] != fold]
        model = method.train(kept, replace(context, corpus=corpus if part == "all" else None))
        save_model(model, model_folder(folder, context.seed, fold), spec)


def predict_shard(
    spec: Spec, paths: Paths, corpus: CorpusTables, ids: Sequence[str], models: str | None
) -> list[Output]:
    """A dev document gets the model of the fold that left it out."""
    method, documents = build_method(spec), corpus.documents(ids)
    folds = corpus.folds() if models and Path(models).name == "dev" else {}
    documents.sort(key=lambda document: folds.get(document.id, -1))
    outputs = []
    for context in contexts(spec, paths, corpus, ids):
        loaded = None
        # A classifier that is not random has one model, whichever seed made the spans it labels.
        trained = models and model_folder(models, context.seed).is_dir()
        seed = context.seed if trained else spec["seeds"][0]
        for document in progress(documents, f"{spec['name']}, seed {context.seed}: documents"):
            if models and (folder := model_folder(models, seed, folds.get(document.id))) != loaded:
                context.model, loaded = load_model(folder), folder
            outputs.append((document, context.seed, method.run(document, context)))
    return outputs
