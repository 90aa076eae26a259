"""The tables of the equation stage. The fold `FINAL` is the fit on all training documents."""

from sumlab.tables.parquet import FLAG, INTEGER, NUMBER, TEXT, Table

POSITIONS = Table(
    "positions",
    {"position": INTEGER},
    {"documents": INTEGER, "credit": NUMBER, "frequency": NUMBER, "rate": NUMBER},
)
# The rate that an equation predicts is scale * formula + offset.
EQUATIONS = Table(
    "equations",
    {"fold": INTEGER, "name": TEXT},
    {
        "formula": TEXT,
        "latex": TEXT,
        "size": INTEGER,
        "scale": NUMBER,
        "offset": NUMBER,
        "validation_error": NUMBER,
        "on_front": FLAG,
    },
)
