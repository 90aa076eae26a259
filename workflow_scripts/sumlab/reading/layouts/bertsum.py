"""BertSum's records (Liu and Lapata 2019): `src` and `tgt`, each a list of lists of tokens."""

from sumlab.reading.columns import Record


def is_bertsum(record: Record) -> bool:
    return isinstance(record.get("src"), list) and "tgt" in record


def from_bertsum(record: Record) -> Record:
    source, target = (record.get(f"{key} txt", record[key]) for key in ("src", "tgt"))
    return record | {"sentences": _sentences(source), "reference sentences": _sentences(target)}


def _sentences(value: object) -> object:
    if not isinstance(value, list):
        return value
    return [" ".join(map(str, item)) if isinstance(item, list) else item for item in value]
