"""Rebuilds the aspect model that comes with sumlab. `make pretrained` runs this module."""

from pathlib import Path

from sumlab.core.documents import Example
from sumlab.corpora import Reading
from sumlab.corpora.aclsum import AclSum
from sumlab.methods.aspects.model import PACKAGED, fit_aspects
from sumlab.reading.contents import Repairs
from sumlab.tables.models import save_model
from sumlab.text.language import language

TRAINING_SPLITS = ("train", "validation")


def aclsum_papers(*splits: str) -> list[Example]:
    examples = AclSum().read(Reading(Path(), Repairs(Path())))
    return [example for example in examples if example.split in splits]


if __name__ == "__main__":
    model = fit_aspects(aclsum_papers(*TRAINING_SPLITS), language("en"))
    save_model(model, PACKAGED, {"method": "structured", "corpus": "aclsum"})
