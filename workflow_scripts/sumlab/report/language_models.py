"""What the methods paragraph says of language models: which ones were asked, and what was sent."""

import json
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlsplit

from sumlab.methods.summarizers.generate import template_for
from sumlab.report.results import Results


def language_models(results: Results) -> Iterator[str]:
    versions = results.record["versions"]
    for system in results.used:
        if system.method == "generate" and not system.candidates:
            settings, own = system.params, _own_settings(system.params, versions)
            prompt, *without_query = _prompts(results, settings["prompt"], own)
            extract = settings["extract"]
            given = f"the extract of {extract}" if extract else "the document"
            how = asked(settings | {"prompt": prompt}, versions)
            yield f"{system.name} was written from {given} by {how}"
            for other in without_query:
                yield f"A document without a query got the prompt {_quoted(other)}."
            if "{budget}" in prompt:
                yield f"Its {{budget}} was {results.descriptions[system.path].own_budget}."
            if settings["on_failure"] == "skip":
                yield "A document for which it gave no usable reply was left out of its scores."
    for entry in results.record["judges"]:
        yield f"{entry['measure']} was rated by {asked(entry, versions)}"
        if "against" in entry:
            yield (
                f"It set each summary against that of {entry['against']} in both orders, with a "
                f"tie as half a win. The rubric was {_quoted(entry['rubric'])}."
            )
            continue
        lowest, highest = entry["scale"]
        yield f"The rubric was {_quoted(entry['rubric'])}, on a scale from {lowest} to {highest}."


def _prompts(results: Results, prompt: str, own: Mapping[str, Any]) -> list[str]:
    """Those that a summarizer sent. Of two, the first is for the documents that have a query."""
    kinds, corpus = [False], results.corpus
    if results.has_query and not prompt:
        documents = corpus.documents(corpus.ids(results.split))
        kinds = sorted({bool(each.query) for each in documents}, reverse=True) or kinds
    takes_instructions = own.get("takes_instructions", True)
    return [template_for(prompt, takes_instructions, has_query) for has_query in kinds]


def asked(settings: Mapping[str, Any], versions: Mapping[str, Any]) -> str:
    """The rest of a sentence, from the model's name on. `versions` is that of study.json."""
    name, own = settings["model"].partition("@")[0], _own_settings(settings, versions)
    if settings["base_url"]:
        model = f"{settings['model']}, as served at {urlsplit(settings['base_url']).netloc}"
    else:
        commit = versions["models"].get(settings["model"])
        model = f"{name} (revision {commit})" if commit else f"the model in the folder {name}"
    extra = settings.get("extra", {})
    limit = settings.get("max_completion_tokens") or settings["max_tokens"] or own.get("max_tokens")
    limit = extra.get("max_completion_tokens") or extra.get("max_new_tokens") or limit
    decoding = _decoding(settings, own | extra)
    length = f"for at most {limit} tokens" if limit else "up to the server's own limit of tokens"
    cut = f", from at most {settings['input_words']} words" if settings["input_words"] else ""
    sent = {field: value for field, value in extra.items() if value is not None}
    more = f", with the further settings {_quoted(sent)}" if sent else ""
    prompt = _quoted(settings["prompt"])
    return f"{model}, decoding {decoding} {length}{cut}{more}, with the prompt {prompt}."


def _decoding(settings: Mapping[str, Any], options: Mapping[str, Any]) -> str:
    temperature, beams = settings["temperature"], options.get("num_beams", 1)
    if temperature is None:
        return "as the server does by default" if settings["base_url"] else "by its own settings"
    way = f"with {beams} beams" if beams > 1 else "greedily"
    way = f"at temperature {temperature:g}" if temperature else way
    own = ", with the penalties of its own generation config,"
    return way if settings["base_url"] else way + own


def _own_settings(settings: Mapping[str, Any], versions: Mapping[str, Any]) -> dict[str, Any]:
    """What the jobs found in a local model's files."""
    return {} if settings["base_url"] else versions.get("generation", {}).get(settings["model"], {})


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
