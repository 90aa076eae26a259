"""Other systems' stored outputs, as what the runner hands to a method."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from sumlab.methods.base import Need
from sumlab.methods.running.runner import Inputs, Output
from sumlab.methods.running.stored import StoredOutput
from sumlab.tables.left_out import check_not_left_out
from sumlab.tables.models import load_model
from sumlab.tables.predictions import BySeed, read_features, read_given, read_outputs
from sumlab.tables.toplines import read_credits
from sumlab.text.word_vectors import WordVectors


class StoredInputs:
    def __init__(self, needs: Mapping[str, StoredOutput], ids: Sequence[str]) -> None:
        self._needs, self._ids = needs, ids

    def for_seed(self, seed: int) -> Inputs:
        """A system that is not random has one run, which serves every seed."""
        return {
            need: Output(runs[seed] if seed in runs else next(iter(runs.values()), {}), given)
            for need, (runs, given) in self._read.items()
        }

    @cached_property
    def _read(self) -> dict[Need, tuple[BySeed, frozenset[str]]]:
        return {Need(*need.split("/", 1)): self._runs(each) for need, each in self._needs.items()}

    def _runs(self, stored: StoredOutput) -> tuple[BySeed, frozenset[str]]:
        family, paths = stored.system.family, stored.paths()
        check_not_left_out(paths)
        if family == "vectors":
            return {0: WordVectors(load_model(Path(paths[0])))}, frozenset()
        if family == "toplines":
            return {0: read_credits(paths, self._ids)}, frozenset()
        if family == "features":
            return {0: read_features(paths, self._ids)}, read_given(paths)
        return read_outputs(family, paths, self._ids), read_given(paths)
