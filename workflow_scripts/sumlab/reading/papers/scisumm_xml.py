"""Papers and summaries in CL-SciSumm's `<S sid=...>` markup."""

import html
import re
from pathlib import Path

from lxml import etree

from sumlab.core.documents import Document
from sumlab.reading.contents import Repairs, check_length
from sumlab.reading.mixed_encodings import read_repaired

# Only the corpus's own tags: its text also holds bare `<` and `>`.
_TAG = re.compile(
    r"</?S(?:\s+s?sid\s*=[^<>]*)?\s*>|</?(?:PAPER|ABSTRACT|SECTION|COMMUNITY|HUMAN)\b[^<>]*>"
)
_SID = re.compile(r"""<S\s[^<>]*?(?<!s)sid\s*=\s*["']*(\d+)""")
_ENTITY = re.compile(r"&(?:#\d+|#x[0-9a-fA-F]+|\w+);")


def clean(text: str) -> str:
    """Resolve entities, which some files escape twice, and even out white space."""
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity.group()), text)
    return " ".join(text.split())


def without_markup(text: str) -> str:
    """Plain text with one marked sentence, or one line, a line."""
    lines = (clean(line) for line in _TAG.sub("\n", text.replace('""', '"')).split("\n"))
    return "\n".join(line for line in lines if line.strip('" '))


def marked_sids(text: str) -> list[str]:
    return _SID.findall(text)


def parse_xml(text: str) -> tuple[etree._Element | None, bool]:
    """The root, as far as it can be recovered, and whether the XML was well-formed."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, encoding="utf-8")
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    return root, not parser.error_log


def read_paper(path: Path, repairs: Repairs, paper_id: str = "") -> Document | None:
    return parse_paper(read_repaired(path), path, repairs, paper_id)


def parse_paper(text: str, path: Path, repairs: Repairs, paper_id: str) -> Document | None:
    root, well_formed = parse_xml(text)
    if not well_formed:
        repairs.repaired(path, "", "ill-formed XML; read as far as it could be recovered")
    document = Document(paper_id or path.stem, [])
    for element in root.iter("S") if root is not None else ():
        raw, sid = "".join(element.itertext()), element.get("sid", "").strip()
        if not clean(raw):
            repairs.dropped(path, f"sid {sid}", "empty sentence")
            continue
        if _ENTITY.search(raw):
            repairs.repaired(path, "", "entities escaped twice")
        if not sid or sid in document.sids:
            sid = f"x{len(document.sids)}"
            repairs.repaired(path, f"sid {sid}", "missing or repeated sid; gave it a new one")
        parent = element.getparent()
        in_abstract = parent is not None and parent.tag == "ABSTRACT"
        section = "" if parent is None else clean(parent.get("title", ""))
        document.sentences.append(clean(raw))
        document.sids.append(sid)
        document.sections.append("Abstract" if in_abstract else section)
        document.kinds.append("title" if sid == "0" else "abstract" if in_abstract else "body")
        if sid == "0":
            document.title = clean(raw)
    if not document.sentences:
        repairs.dropped(path, "", "no sentence")
        return None
    check_length(str(path), sum(map(len, document.sentences)), len(document.sentences))
    return document
