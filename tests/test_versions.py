"""The version and the format number move when they should."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path

import sumlab
from sumlab.core.hashing import digest
from sumlab.tables.parquet import FORMAT_VERSION, Table

ROOT = Path(__file__).parents[1]
# A table that changes its shape needs a new format, a migration, and a new line here.
SHAPES = {2: "4db59fd3f53f"}


def test_the_tables_have_the_shapes_of_their_format():
    names = [each.name for each in pkgutil.walk_packages(sumlab.__path__, "sumlab.")]
    modules = [import_module(name) for name in names if name != "sumlab.__main__"]
    tables = [v for module in modules for v in vars(module).values() if isinstance(v, Table)]
    shapes = {(table.name, str(table.schema.remove_metadata())) for table in tables}
    assert len(shapes) > 15 and digest(sorted(shapes)) == SHAPES[FORMAT_VERSION]


def test_the_changelog_and_the_citations_name_this_version():
    def first(pattern, file):
        return re.search(pattern, (ROOT / file).read_text("utf-8"), re.MULTILINE)[1]

    assert first(r"^## (\S+)", "CHANGELOG.md") == sumlab.__version__
    assert first(r"^version: (\S+)", "CITATION.cff") == sumlab.__version__
    bibliography = "workflow_scripts/sumlab/report/references.bib"
    assert first(r"Version ([\d.]+)", bibliography) == sumlab.__version__
