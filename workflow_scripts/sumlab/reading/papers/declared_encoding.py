"""The encoding that an XML or HTML file declares for itself."""

import codecs
import re
from pathlib import Path

from sumlab.core.errors import InputError
from sumlab.reading.files import as_text, checked_encoding

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OF_XML = re.compile(r"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)""")
_OF_HTML = re.compile(r"""<meta\s[^>]{0,300}?charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEAD_BYTES = 2**16
# What browsers take these labels for (the WHATWG's Encoding Standard).
_IN_BROWSERS = {
    "iso8859-1": "cp1252", "ascii": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030",
    "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "utf-16": "utf-8",
}  # fmt: skip


def roughly_decoded(data: bytes, encoding: str | None) -> str:
    """A text that is good enough to tell a file's format by. It never fails on a byte."""
    codec = checked_encoding(_marked(data) or encoding or "utf-8")
    return data.decode(codec, errors="replace").removeprefix("\ufeff").replace("\r", "\n")


def as_declared(data: bytes, path: Path, encoding: str | None) -> str:
    """Reads markup in its own encoding. Where it declares none, `encoding` or UTF-8 holds."""
    declared = _marked(data) or _stated(data[:_HEAD_BYTES].decode("latin-1"), path)
    try:
        return as_text(data, path, declared or encoding)
    except InputError as error:
        if declared and isinstance(error.__cause__, UnicodeError):
            place = str(error).rpartition(": not ")[0]
            message = f"{place}: not {declared}, which the file declares; correct its declaration"
            raise InputError(message) from error
        raise


def _marked(data: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)


def _stated(head: str, path: Path) -> str | None:
    of_xml = _OF_XML.match(head)
    if not (found := of_xml or _OF_HTML.search(_COMMENT.sub("", head))):
        return None
    try:
        name = codecs.lookup(checked_encoding(found[1])).name
    except InputError:
        raise InputError(f"{path}: declares the unknown encoding '{found[1]}'") from None
    # A file whose declaration could be read as ASCII has been saved anew, and is not in UTF-16.
    return _IN_BROWSERS.get(name, name) if not of_xml or name == "utf-16" else name
