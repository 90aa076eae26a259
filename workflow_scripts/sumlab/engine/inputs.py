"""A job's input files, as what the runner hands to a method."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sumlab.core.folds import FINAL
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.leftout import check_inputs
from sumlab.engine.models import load_model
from sumlab.engine.predictions import (
    BySeed,
    for_seed,
    read_features,
    read_given,
    read_links,
    read_summaries,
)
from sumlab.engine.runner import Inputs, Output
from sumlab.method import EQUATIONS, TOPLINES, Need
from sumlab.position.store import read_formulas
from sumlab.text.wordvectors import WordVectors
from sumlab.topline.store import read_credits


class StoredInputs:
    def __init__(self, files: Mapping[str, Any], corpus: CorpusTables, ids: Sequence[str]) -> None:
        """Of a job's named inputs, those named `family:name` are other systems' outputs."""
        check_inputs(files)
        self._shared: dict[Need, Output] = {}
        self._by_seed: dict[Need, tuple[BySeed, frozenset[str]]] = {}
        for name, paths in files.items():
            if ":" in name:
                self._read(Need(*name.split(":")), paths, corpus, ids)

    def for_seed(self, seed: int) -> Inputs:
        seeded = self._by_seed.items()
        return self._shared | {
            n: Output(for_seed(runs, seed), given) for n, (runs, given) in seeded
        }

    def _read(
        self, need: Need, paths: Sequence[str], corpus: CorpusTables, ids: Sequence[str]
    ) -> None:
        if need == TOPLINES:
            self._shared[need] = Output(read_credits(paths, ids))
        elif need == EQUATIONS:
            formulas = read_formulas(paths[0])
            folds = dict.fromkeys(ids, FINAL) if FINAL in formulas else corpus.folds(ids)
            self._shared[need] = Output({name: formulas[folds[name]] for name in ids})
        elif need.family == "vectors":
            model = load_model(next(Path(paths[0]).glob("seed-*")))
            self._shared[need] = Output(WordVectors(model))
        elif need.family == "features":
            self._shared[need] = Output(read_features(paths, ids), read_given(paths))
        else:
            read = read_summaries if need.family == "summarizers" else read_links
            self._by_seed[need] = read(paths, ids), read_given(paths)
