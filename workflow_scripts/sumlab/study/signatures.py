"""Signatures: what a figure was made with, short enough to print beside it."""

from functools import cache

from sumlab import __version__
from sumlab.core.hashing import digest
from sumlab.method.identity import SystemId
from sumlab.study.catalog import EQUATIONS
from sumlab.study.study import Study
from sumlab.text.sentences import SPLITTER


@cache
def system_signature(study: Study, id: SystemId) -> str:
    labels, made_of = set(), list[object]()
    if id.family == "summarizers":
        system = study.catalog.systems[id]
        budgets = {study.budget_of(member) for member in system.candidates or [system]}
        if len(budgets) == 1 and budgets != {study.config.budget}:
            labels.add(f"own-budget:{budgets.pop().signature.replace(':', '=').replace('|', ',')}")
    for system in study.catalog.ancestors(id):
        labels.add(system.declaration.label)
        made_of.append(study.spec(system.id))
        if study.catalog.trained_elsewhere(system):
            home = study.home_of(system.id)
            labels.add(f"train:{system.train_on}-{home.config.validation}")
            made_of.append(system_signature(home, system.id.owner_of_model))
    fitted = (system for system in study.catalog.ancestors(id) if system.method.defines("fit"))
    learns = any(s.declaration.cross_validated or s.id.family == "vectors" for s in fitted)
    if learns or EQUATIONS in study.catalog.lineage(id):
        labels.add(f"training:{study.config.training_documents}-at-most")
    return "|".join([f"system:{id}#{digest(made_of)}", *sorted(labels - {""})])


def study_signature(study: Study) -> str:
    config = study.config
    corpus = "#".join(filter(None, (study.corpus_name, study.source.content)))
    if not study.source.declaration.has_sentences:
        corpus += f"|splitter:{SPLITTER}"
    return (
        f"study:{study.name}|corpus:{corpus}|{config.budget.signature}"
        f"|validation:{config.validation}|folds:{config.folds}"
        f"|seeds:{','.join(map(str, config.seeds))}|sumlab:{__version__}"
    )
