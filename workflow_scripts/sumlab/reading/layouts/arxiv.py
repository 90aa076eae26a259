"""The records of the arXiv and PubMed corpora (Cohan et al. 2018)."""

from sumlab.reading.columns import Record


def is_arxiv(record: Record) -> bool:
    return "article text" in record and "abstract text" in record


def from_arxiv(record: Record) -> Record:
    """The abstract's sentences are one reference, and each sentence gets its section's name."""
    sentences, abstract = record["article text"], record["abstract text"]
    names, sections = record.get("section names"), record.get("sections")
    by_sentence: list[str] = []
    if isinstance(names, list) and isinstance(sections, list) and isinstance(sentences, list):
        pairs = zip(names, sections, strict=False)
        named = [
            (text, str(name)) for name, part in pairs if isinstance(part, list) for text in part
        ]
        if len(named) == len(sentences):
            by_sentence = [name for _, name in named]
        else:
            # The sections leave some sentences out, or add empty ones.
            name_of = {tuple(str(text).split()): name for text, name in reversed(named)}
            by_sentence = [name_of.get(tuple(str(text).split()), "") for text in sentences]
    return record | {
        "id": record.get("article id", record.get("id")),
        "sentences": sentences,
        "sentence sections": by_sentence,
        "reference sentences": abstract,
    }
