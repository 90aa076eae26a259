"""The languages that a user can name."""

from sumlab.core.errors import InputError, unknown

NAMES = {
    "arabic": "ar", "armenian": "hy", "basque": "eu", "bulgarian": "bg", "catalan": "ca",
    "chinese": "zh", "czech": "cs", "danish": "da", "dutch": "nl", "english": "en",
    "estonian": "et", "finnish": "fi", "french": "fr", "german": "de", "greek": "el",
    "hebrew": "he", "hindi": "hi", "hungarian": "hu", "indonesian": "id", "irish": "ga",
    "italian": "it", "japanese": "ja", "korean": "ko", "lithuanian": "lt", "nepali": "ne",
    "norwegian": "no", "persian": "fa", "polish": "pl", "portuguese": "pt", "romanian": "ro",
    "russian": "ru", "serbian": "sr", "slovak": "sk", "spanish": "es", "swedish": "sv",
    "tamil": "ta", "thai": "th", "turkish": "tr", "ukrainian": "uk", "urdu": "ur",
    "esperanto": "eo", "sesotho": "st", "yiddish": "yi", "bengali": "bn",
    "nb": "no", "nn": "no", "other": "und",
}  # fmt: skip


def language_code(name: object) -> str:
    """The ISO 639-1 code for a code or an English name. English where none is named."""
    if name is None:
        return "en"
    # YAML reads a bare `no`, the code of Norwegian, as false.
    text = "no" if name is False else str(name).strip().lower()
    if text in NAMES.values() or (len(text) == 2 and text.isalpha() and text not in NAMES):
        return text
    if text not in NAMES:
        raise InputError(unknown("language", text, NAMES))
    return NAMES[text]
