"""Finding a pretrained model: a folder, or a name on the Hugging Face hub at one commit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.core.hashing import content_hash
from sumlab.core.provenance import commit_of, note_model

# The commits that sumlab was tested with. `name@commit` pins any other model.
PINNED = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "google-bert/bert-base-chinese": "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "distilbert/distilbert-base-uncased": "12040accade4e8a0f71eabdb258fecc2e7e948be",
}
# A model has one of each of these. Weights that come in shards have an index.
_WEIGHTS = [
    f"{file}{index}"
    for file in ("model.safetensors", "pytorch_model.bin")
    for index in ("", ".index.json")
]
_VOCABULARIES = [
    "tokenizer.json", "vocab.txt", "vocab.json", "spiece.model", "tokenizer.model", "spm.model",
    "sentencepiece.bpe.model", "sentencepiece.model",
]  # fmt: skip


def has_torch() -> bool:
    return all(map(find_spec, ("torch", "transformers", "sentence_transformers")))


def check_torch(user: str, other_way: str = "") -> None:
    if not has_torch():
        raise InputError(
            f"{user} needs torch: run `make install` or `pip install '.[neural]'` in the "
            f"checkout{other_way}"
        )


def local_files(model: str) -> list[str]:
    """For a declaration: a folder's content decides a result, as a hub model's commit does."""
    return [model] if Path(model).is_dir() else []


def model_label(model: str) -> str:
    name, revision = _name_and_revision(model)
    return "@".join(filter(None, (Path(name).name, revision[:8])))


def load(model: str, loader: Callable[..., Any], **options: Any) -> Any:
    """`loader` takes a name as `from_pretrained` does. A filled cache needs no network."""
    if Path(model).is_dir():
        return loader(model, **options)
    from huggingface_hub import constants, try_to_load_from_cache

    name, revision = _name_and_revision(model)
    options["revision"] = revision or None
    try:
        loaded = _from_cache_or_hub(name, loader, options)
    except OSError as error:
        cause = str(error).split("\n")[0]
        raise InputError(
            f"the model '{model}' is no folder, and the hub did not give it: {cause}"
        ) from error
    if isinstance(
        config := try_to_load_from_cache(name, "config.json", revision=revision or None), str
    ):
        snapshot = Path(config).parent
        branch = "" if revision else str(snapshot.parents[1] / "refs" / constants.DEFAULT_REVISION)
        note_model(model, snapshot.name, branch)
    return loaded


def identity(model: str) -> str:
    """What decides a model's answers: its commit, or its folder's content."""
    if Path(model).is_dir():
        return content_hash(model)
    from transformers import AutoConfig

    load(model, AutoConfig.from_pretrained)
    name, _ = _name_and_revision(model)
    return f"{name}@{commit_of(model)}"


def device() -> str:
    """A study's job sees a GPU only where the config asks for one."""
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def is_at_hand(model: str) -> bool:
    """Whether it loads without a download."""
    name, revision = _name_and_revision(model)
    return Path(model).is_dir() or _is_cached(name, revision or None)


def _is_cached(name: str, revision: str | None) -> bool:
    from huggingface_hub import try_to_load_from_cache

    def has_any(files: Sequence[str]) -> bool:
        found = (try_to_load_from_cache(name, file, revision=revision) for file in files)
        return any(isinstance(path, str) for path in found)

    # With only some of its files, a loader would quietly put defaults in place of the others.
    return has_any(_WEIGHTS) and has_any(_VOCABULARIES)


def _from_cache_or_hub(name: str, loader: Callable[..., Any], options: dict[str, Any]) -> Any:
    if _is_cached(name, options["revision"]):
        with suppress(OSError):
            return loader(name, local_files_only=True, **options)
    return loader(name, **options)


def _name_and_revision(model: str) -> tuple[str, str]:
    if Path(model).is_dir():
        return model, ""
    name, _, revision = model.partition("@")
    return name, revision or PINNED.get(name, "")
