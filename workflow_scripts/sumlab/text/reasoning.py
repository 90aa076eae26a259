"""The reasoning that a language model writes before its answer."""

import re

# The marks that open and close a model's reasoning.
_TAG = r"(?:think|thinking|thought|reasoning|seed:think)"
_OPENS = rf"<{_TAG}>|\[THINK\]|◁think▷|<\|channel\|>\s*analysis"
_CLOSES = rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|channel\|>\s*final\s*<\|message\|>"
_MARK = re.compile(rf"(?P<opens>{_OPENS})|{_CLOSES}", re.IGNORECASE)


def is_reasoning_mark(token: str) -> bool:
    return bool(_MARK.fullmatch(token))


def after_reasoning(reply: str, prompt: str) -> str | None:
    """None where the reasoning is never closed.

    A chat template may hold the opening mark, so that the reply has only the closing one. A mark
    that the prompt has too may be a quotation, so it counts only where it is expected.
    """
    start, is_open = 0, False
    for mark in _MARK.finditer(reply):
        if mark["opens"]:
            is_expected = not reply[start : mark.start()].strip()
        else:
            is_expected = is_open or reply.startswith("\n", mark.end())
        if is_expected or mark[0] not in prompt:
            is_open = bool(mark["opens"])
            start = start if is_open else mark.end()
    return None if is_open else reply[start:].strip()


def without_reasoning(text: str) -> str:
    """For a reply whose prompt is unknown. A text that opens a mark later is about marks."""
    first = _MARK.search(text)
    if first is None or (first["opens"] and text[: first.start()].strip()):
        return text
    return after_reasoning(text, prompt=text if first["opens"] else "") or ""
