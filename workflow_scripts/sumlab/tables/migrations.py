"""What earlier releases stored, in today's shape. No other module knows an earlier shape."""

from typing import Any

Json = dict[str, Any]


def bundle_setup(stored: Json, format: int) -> Json:
    """A bundle's scoring.json. Format 1 kept the tokenizer's settings and word lists apart."""
    if format > 1:
        return stored
    setup, scoring = dict(stored), dict(stored["scoring"])
    tokens = scoring.pop("tokens")
    setup["with_unreferenced"] = scoring.pop("with_unreferenced", False)
    scoring |= {
        "stem": tokens["stem"],
        "max_words": tokens["max_words"],
        "tokenizer": tokens["kind"],
    }
    scoring |= {key: setup.pop(key) or None for key in ("stopwords", "exceptions")}
    return setup | {"scoring": scoring}
