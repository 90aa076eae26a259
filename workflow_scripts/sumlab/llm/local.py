"""A model of the Hugging Face hub, run here: sequence-to-sequence, chat, or plain."""

import re
from bisect import bisect
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from sumlab.core.errors import InputError
from sumlab.core.hub import device, identity, load
from sumlab.core.provenance import notes
from sumlab.llm.prompts import Request
from sumlab.llm.replies import Received
from sumlab.text.language import length
from sumlab.text.reasoning import is_reasoning_mark

if TYPE_CHECKING:
    from sumlab.llm import LanguageModel

# Where neither the user nor the model sets a limit, a reply gets a quarter of the context, within
# these bounds. The upper one leaves a reasoning model room to think.
FEWEST_TOKENS, MOST_TOKENS = 256, 4096
# The sequence-to-sequence families that were trained on instructions or on a task's name.
_PROMPTED = ("t5", "mt5", "umt5", "t5gemma")


class OwnSettings(NamedTuple):
    """How a model's makers meant it to be run."""

    num_beams: int
    max_tokens: int  # for a reply, where the user sets none
    takes_instructions: bool  # a model that was fine-tuned to summarize takes the text alone


class LocalModel:
    def __init__(self, settings: "LanguageModel") -> None:
        self.settings = settings

    @cached_property
    def identity(self) -> object:
        """What decides its replies, beside the settings."""
        weights, own = identity(self.settings.model), own_settings(self.settings.model)
        return weights if own.num_beams == 1 else [weights, own.num_beams]

    def ask(self, request: Request) -> Received:
        """One request at a time, since padding would change the replies."""
        import torch

        settings, (tokenizer, model) = self.settings, _load(self.settings.model)
        is_causal = not model.config.is_encoder_decoder
        positions = getattr(model.config, "max_position_embeddings", 10**9)
        context = min(tokenizer.model_max_length, positions)
        limit = settings.limit or own_settings(settings.model).max_tokens
        options: dict[str, Any] = {"max_new_tokens": limit, **_decoding(settings.temperature)}
        options |= settings.extra
        limit, for_template = options["max_new_tokens"], options.pop("chat_template_kwargs", {})
        room = context - limit * is_causal
        tokens, was_cut = _fitted(request, settings.input_words, tokenizer, room, for_template)
        torch.manual_seed(request.seed if settings.temperature else 0)
        with torch.inference_mode():
            inputs = torch.tensor([tokens], device=model.device)
            output = model.generate(inputs, attention_mask=torch.ones_like(inputs), **options)
        new = output[0, len(tokens) if is_causal else 1 :].tolist()
        ends = torch.tensor(model.generation_config.eos_token_id or -1).reshape(-1).tolist()
        is_forced = model.generation_config.forced_eos_token_id is not None
        hit_limit = len(new) >= limit and (is_forced or new[-1] not in ends)
        text = (_opened_reasoning(tokens, tokenizer) if is_causal else "") + _text(new, tokenizer)
        return Received(text, "length" if hit_limit else "stop", was_cut)

    def close(self) -> None:
        """The weights stay loaded for the next system."""


@lru_cache(8)
def own_settings(name: str) -> OwnSettings:
    import transformers as hf

    config = load(name, hf.AutoConfig.from_pretrained)

    def generation_config(model: str, **options: Any) -> Any:
        try:
            return hf.GenerationConfig.from_pretrained(model, **options)
        except OSError:  # an older model has these settings in its config
            return hf.GenerationConfig.from_model_config(config)

    generation = load(name, generation_config)
    context = getattr(config, "max_position_embeddings", 0)
    max_tokens = min(max(context // 4, FEWEST_TOKENS), MOST_TOKENS)
    if config.is_encoder_decoder and generation.max_length != hf.GenerationConfig().max_length:
        max_tokens = generation.max_length - 1  # it counts the token that starts the decoder
    is_summarizer = config.is_encoder_decoder and (
        config.model_type not in _PROMPTED or generation.num_beams > 1
    )
    own = OwnSettings(generation.num_beams, max_tokens, not is_summarizer)
    notes.setdefault("generation", {})[name] = own._asdict()  # for the methods paragraph
    return own


def number_type(device_name: str) -> str:
    """A GPU runs a model in the type that it was saved in. On a CPU, 16 bits are slow."""
    return "float32" if device_name == "cpu" else "auto"


def _decoding(temperature: float | None) -> dict[str, Any]:
    """What is not set here follows the model's own generation config."""
    if temperature is None:
        return {}
    if temperature == 0:
        return {"do_sample": False}
    return {"do_sample": True, "num_beams": 1, "temperature": temperature, "top_k": 0, "top_p": 1.0}


def _fitted(
    request: Request, most_words: int | None, tokenizer: Any, room: int, options: dict[str, Any]
) -> tuple[list[int], bool]:
    """The document is cut, and not the instructions that may follow it."""

    def tokens(words: int | None) -> list[int]:
        prompt = request.prompt(words)
        if not tokenizer.chat_template:
            return tokenizer(prompt, verbose=False)["input_ids"]
        return tokenizer.apply_chat_template(
            [{"role": "user", "content": prompt}], add_generation_prompt=True, **options
        )

    if len(whole := tokens(most_words)) <= room:
        return whole, False
    counts = range(1, min(length(request.values["text"]), room) + 1)
    if not (words := bisect(counts, room, key=lambda count: len(tokens(count)))):
        raise InputError(
            "the model has no room for the document beside the prompt and `max_tokens`"
        )
    return tokens(words), True


def _text(tokens: list[int], tokenizer: Any) -> str:
    """Without special tokens, but for those that mark the reasoning."""
    added = tokenizer.added_tokens_decoder.items()
    special = {*tokenizer.all_special_ids, *(id for id, token in added if token.special)}
    marks = {id for id, token in added if is_reasoning_mark(token.content)}
    return tokenizer.decode([id for id in tokens if id not in special - marks])


def _opened_reasoning(prompt: list[int], tokenizer: Any) -> str:
    """The mark with which a chat template opens the reasoning, so that the reply must close it."""
    last = re.search(r"[<\[◁][^<\[◁]*\Z", tokenizer.decode(prompt[-8:]).rstrip())
    return last[0] if last and is_reasoning_mark(last[0]) else ""


@lru_cache(1)
def _load(name: str) -> tuple[Any, Any]:
    import transformers as hf

    is_seq2seq = load(name, hf.AutoConfig.from_pretrained).is_encoder_decoder
    kind = hf.AutoModelForSeq2SeqLM if is_seq2seq else hf.AutoModelForCausalLM
    model = load(name, kind.from_pretrained, dtype=number_type(device()))
    return load(name, hf.AutoTokenizer.from_pretrained), model.to(device()).eval()
