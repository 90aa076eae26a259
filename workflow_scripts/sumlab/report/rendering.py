"""From tables and plots to a page, and to the files beside it."""

import base64
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sumlab.report.plots import Plot, typeset
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Math, Number, Paired
from sumlab.report.sheets.latex import latex
from sumlab.report.templates import templates
from sumlab.report.terms import with_terms


@dataclass
class Switched:
    """Tables or plots of which the page shows those that match its switches."""

    name: str
    members: list[Sheet] | list[Plot]

    def options(self) -> dict[str, list[str]]:
        """A switch with a single option is left out."""
        options: dict[str, dict[str, None]] = {}
        for member in self.members:
            for switch, option in member.switches.items():
                options.setdefault(switch, {})[option] = None
        return {switch: list(found) for switch, found in options.items() if len(found) > 1}


Block = Sheet | Plot | Switched


def write_page(
    folder: Path, template: str, blocks: Iterable[Block], systems: Mapping[str, str], **values: Any
) -> None:
    """`systems` has a description of each, for the page's terms."""
    for block in blocks:
        for member in block.members if isinstance(block, Switched) else [block]:
            if isinstance(member, Sheet):
                tables = folder / member.folder
                tables.mkdir(parents=True, exist_ok=True)
                member.write_csv(tables / f"{member.name}.csv")
                for name in filter(None, [member.name, member.label]):
                    (tables / f"{name}.tex").write_text(latex(member), "utf-8")
            else:
                member.write(folder / "plots")
    (folder / "index.html").write_text(with_terms(page_text(template, **values), systems), "utf-8")


def page_text(template: str, **values: Any) -> str:
    environment = templates()
    environment.filters |= {"data_url": _data_url, "typeset": lambda cell: typeset(cell.latex)}
    environment.tests |= {
        "sheet": lambda block: isinstance(block, Sheet),
        "switched": lambda block: isinstance(block, Switched),
        "math": lambda cell: isinstance(cell, Math),
        "paired": lambda cell: isinstance(cell, Paired),
        "figure": lambda cell: isinstance(cell, Number),
    }
    return environment.get_template(template).render(values)


def write_headlines(folder: Path, findings: Iterable[tuple[str, str]]) -> None:
    """What the console shows at the end of a run."""
    lines = [
        textwrap.fill(
            f"{label}{'' if label.endswith('?') else ':'} {text}", 100, subsequent_indent="    "
        )
        for label, text in findings
    ]
    lines.append(f"Report: {folder / 'index.html'}\n")
    (folder / "headlines.txt").write_text("\n".join(lines), "utf-8")


def _data_url(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
