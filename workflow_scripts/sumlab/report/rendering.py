"""From tables and plots to a page, and to the files beside it."""

import base64
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sumlab.report import plots
from sumlab.report.sheets import Math, Sheet

Block = Sheet | plots.Plot
# Named here so that the code hash covers them.
BLOCKS, STYLE = "blocks.html", "style.css"


def write_page(folder: Path, template: str, blocks: Iterable[Block], **values: Any) -> None:
    for block in blocks:
        if isinstance(block, Sheet):
            block.write(folder / "tables")
        else:
            (folder / "plots" / f"{block.name}.svg").write_text(block.svg, "utf-8")
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    environment.filters |= {
        "data_url": _data_url,
        "typeset": lambda cell: plots.typeset(cell.latex),
    }
    environment.tests |= {
        "sheet": lambda block: isinstance(block, Sheet),
        "math": lambda cell: isinstance(cell, Math),
    }
    page = environment.get_template(template).render(blocks=BLOCKS, style=STYLE, **values)
    (folder / "index.html").write_text(page, "utf-8")


def _data_url(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
