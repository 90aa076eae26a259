"""From a PDF's blocks to its sections. Size and font tell prose from what stands around it."""

import re
from collections import Counter
from dataclasses import dataclass, field

from sumlab.core.documents import Aside
from sumlab.reading.papers import roles
from sumlab.reading.papers.pdf.blocks import SAME_SIZE, Block
from sumlab.reading.papers.pdf.lines import Line
from sumlab.text.sentence_ends import opens_a_sentence

PARAGRAPH_END = "\0"
_BOLD = re.compile(r"bold|black|heavy|demi|medi|BX|[.-](B|Bd)I?$", re.IGNORECASE)
_NUMBERED = re.compile(r"\d\d?(\.\d+)+\.? [A-Z].{2,120}[^.]", re.DOTALL)
_RUN_IN_ABSTRACT = re.compile(r"(Abstract|ABSTRACT)\s?[—:.–-]\s*(?=\S)")
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\W\d⁰¹²³⁴-⁹]{0,12}$")


@dataclass
class Section:
    name: str
    texts: list[str] = field(default_factory=list)
    size: float | None = None  # an abstract, or the methods, may have a size of its own

    @property
    def is_mid_sentence(self) -> bool:
        last = self.texts[-1] if self.texts else PARAGRAPH_END
        return last != PARAGRAPH_END and not _ENDS_A_SENTENCE.search(last[-14:])


def body_type(lines: list[Line]) -> tuple[float, str]:
    """The commonest size and font before the bibliography, which can be the longer part."""
    ends = (k for k, line in enumerate(lines) if k > 5 and roles.names_a_bibliography(line.text))
    lines = lines[: next(ends, len(lines))]
    sizes, fonts = Counter[float](), Counter[str]()
    for line in lines:
        sizes[line.size] += len(line.text) * ("\t" not in line.text)
    size = max(sizes, key=sizes.__getitem__, default=0)
    for line in lines:
        fonts.update(line.fonts if line.size == size else {})
    return size, max(fonts, key=fonts.__getitem__, default="")


class Sections:
    def __init__(self, blocks: list[Block], size: float, font: str) -> None:
        self.size, self.font = size, font
        self.found, self.left_out = [Section("")], list[str]()
        self.asides: list[Aside] = []
        self._in_bibliography = False
        blocks = self._without_front_matter(blocks)
        for at, block in enumerate(blocks):
            self._add(block, blocks[at + 1 : at + 9])

    def _without_front_matter(self, blocks: list[Block]) -> list[Block]:
        """Names and addresses end at the abstract, which may have no heading."""
        early = [block for block in blocks if block.page < 3]
        starts = [k for k, block in enumerate(early) if _opens_the_abstract(block)]
        if starts and sum(len(b.text) for b in early[: starts[0]] if self._is_body(b)) < 2500:
            self.left_out += [b.text for b in early[: starts[0]] if self._is_body(b)]
            return blocks[starts[0] :]
        for at, block in enumerate(block for block in early if block.page == 0):
            if roles.is_named_heading(block.text):
                break
            if (
                roles.is_prose(block.text)
                and len(block.lines) > 2
                and not roles.is_note(block.text)
            ):
                if not self._is_body(block) or self.font not in block.fonts:
                    self.found += [Section(roles.ABSTRACT, [block.text]), Section("")]
                    return blocks[at + 1 :]
                return blocks[at:]
        return blocks

    def _add(self, block: Block, following: list[Block]) -> None:
        text, section = block.text, self.found[-1]
        if self._is_heading(block, following):
            self._start(" ".join(text.split()), following)
        elif self._in_bibliography:
            section.texts.append(text)
            if roles.is_caption(text) or any(line.text.count("\t") > 1 for line in block.lines):
                self._set_aside(block)  # a manuscript has its tables at the end
        elif block.is_display:
            self._set_aside(block)
            section.texts += (
                [PARAGRAPH_END] if block.is_formula and self._is_near_body(block) else []
            )
        elif start := _RUN_IN_ABSTRACT.match(text):
            self.found.append(Section(roles.ABSTRACT, [], block.size))
            self._add_prose(block, text[start.end() :])
        elif roles.is_caption(text) or roles.is_note(text) or self._is_label(block):
            self._set_aside(block)
        else:
            if section.size is None and self._sets_the_size(block):
                section.size = block.size
            if abs(block.size - (section.size or 0)) <= SAME_SIZE:
                self._add_prose(block, text)
            elif self._is_body(block):
                if section.name == roles.ABSTRACT:  # the first section may have no heading
                    self.found.append(Section("", [], block.size))
                self._add_prose(block, text)
            else:
                self.left_out.append(text)
                self._set_aside(block)

    def _set_aside(self, block: Block) -> None:
        if roles.is_caption(block.text):
            self.asides.append(Aside("caption", block.text))
        elif block.is_formula and len(block.lines) < 3:
            self.asides.append(Aside("formula", block.text))
        elif block.is_display or any(line.has_cells for line in block.lines):
            self.asides += [Aside("row", row) for row in block.rows]
        else:
            self.asides.append(Aside("note", block.text))

    def _start(self, heading: str, following: list[Block]) -> None:
        self._in_bibliography = roles.is_bibliography(heading, " ".join(b.text for b in following))
        self.asides.append(Aside("heading", heading))
        self.found.append(Section(roles.ABSTRACT if roles.is_abstract(heading) else heading))

    def _sets_the_size(self, block: Block) -> bool:
        is_abstract = self.found[-1].name == roles.ABSTRACT
        return is_abstract or self._is_body(block) or roles.is_prose(block.text)

    def _add_prose(self, block: Block, text: str) -> None:
        rows = text.split("\n")
        for at, (line, row) in enumerate(zip(block.lines[-len(rows) :], rows, strict=True)):
            may_start_anew = not self.found[-1].is_mid_sentence
            lead = self._run_in_heading(line, row) if may_start_anew else ""
            if may_start_anew and roles.is_note(row) and (lead or not line.is_run_on):
                self.asides.append(Aside("note", "\n".join(rows[at:])))
                break
            if lead:
                row = row.removeprefix(lead).lstrip(" .:—")
                self.asides.append(Aside("heading", lead))
                if roles.is_abstract(lead) or roles.is_back_matter(lead):
                    self._start(lead, [])
                self.found[-1].texts.append(PARAGRAPH_END)
            self.found[-1].texts.append(row)
        if block.stops_short and not text.endswith((",", "-")):
            self.found[-1].texts.append(PARAGRAPH_END)

    def _run_in_heading(self, line: Line, row: str) -> str:
        lead, rest = line.lead, row.removeprefix(line.lead).lstrip(" .:—")
        font = next(iter(line.fonts), self.font)
        stands_out = _BOLD.search(font) or (lead.endswith((":", ".")) and len(lead) > 5)
        is_one = font != self.font and stands_out and row.startswith(lead) and len(line.fonts) > 1
        # Within a paragraph, bold words may only be the stressed start of a sentence.
        is_closed = row.removeprefix(lead.rstrip(".:")).lstrip()[:1] in (".", ":", "—")
        is_apart = not line.is_run_on or is_closed or opens_a_sentence(rest.partition(" ")[0])
        is_shaped_so = lead[:1].isupper() and len(lead) > 3 and rest[:1].isupper()
        return lead if is_one and is_apart and is_shaped_so else ""

    def _is_heading(self, block: Block, following: list[Block]) -> bool:
        text = " ".join(block.text.split())
        is_larger = block.size > self.size + SAME_SIZE
        if len(block.lines) > 3 or len(text) > 200 or roles.is_caption(text) or roles.is_note(text):
            return False
        if roles.is_abstract(text) or roles.names_a_bibliography(text):
            return not text.islower() or " " in text
        if block.is_display or not re.search(r"[^\W\d_]{3}", text) or not text[0].isalnum():
            return False
        has_own_font = self.font not in block.fonts and block.size > self.size - 1.6
        if self._in_bibliography:
            is_bold = has_own_font and all(map(_BOLD.search, block.fonts))
            # Some styles set the authors and the year of each entry in bold.
            is_entry = roles.opens_an_entry(text, following[0].text if following else "")
            return is_larger or (is_bold and not is_entry) or bool(roles.APPENDIX.fullmatch(text))
        if roles.is_back_matter(text) or (self._is_near_body(block) and _NUMBERED.fullmatch(text)):
            return True
        if text.endswith((".", ",")) or text[0].islower():
            return False
        # A label in a figure or a table stands out too, but comes in the middle of the text.
        leads_to_text = any(self._is_body(b) or roles.is_prose(b.text) for b in following[:2])
        fits = leads_to_text and not self.found[-1].is_mid_sentence
        is_in_capitals = text.isupper() and block.follows_a_gap and self._is_near_body(block)
        if roles.is_named_heading(text):
            return is_larger or (fits and (has_own_font or self._is_near_body(block)))
        return (is_larger and leads_to_text) or ((has_own_font or is_in_capitals) and fits)

    def _is_label(self, block: Block) -> bool:
        """Words in a figure."""
        is_short = all(len(line.text) < 25 for line in block.lines)
        is_apart = block.follows_a_gap and self.font not in block.fonts
        return is_short and is_apart and not _ENDS_A_SENTENCE.search(block.text)

    def _is_body(self, block: Block) -> bool:
        return abs(block.size - self.size) <= SAME_SIZE

    def _is_near_body(self, block: Block) -> bool:
        return abs(block.size - self.size) <= 0.22 * self.size


def _opens_the_abstract(block: Block) -> bool:
    first = block.lines[0]
    return (
        roles.is_abstract(first.text)
        or roles.is_abstract(first.lead)
        or bool(_RUN_IN_ABSTRACT.match(first.text))
    )
