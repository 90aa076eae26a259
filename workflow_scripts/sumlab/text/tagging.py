"""Parts of speech, by TextBlob's pattern tagger, which needs no download. English only."""

from functools import lru_cache

from textblob.en import tag

from sumlab.text.language import words

NOUNS = ("NN",)
CONTENT = ("NN", "VB", "JJ", "RB")


@lru_cache(2**15)
def words_tagged(text: str, tags: tuple[str, ...]) -> list[str]:
    """The words whose Penn tag starts with one of `tags`."""
    return [word for token, found in tag(text) if found.startswith(tags) for word in words(token)]
