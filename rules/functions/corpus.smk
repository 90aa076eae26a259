# What the rules of corpus.smk read.


def other_corpora(study):
    """Those that some system is trained on, by name."""
    systems = filter(study.catalog.trained_elsewhere, study.catalog.systems.values())
    return {system.train_on: study.home_of(system.id) for system in systems}


def documents_trained_on(wildcards):
    others = other_corpora(study(wildcards))
    return {name: other.paths.corpus["documents"] for name, other in others.items()}


def tables_to_check(wildcards):
    paths = study(wildcards).paths
    tables = [*paths.gold("dev").values()]
    if study(wildcards).config.score_test:
        tables += paths.gold("test").values()
    for other in other_corpora(study(wildcards)).values():
        tables += [*other.paths.corpus.values(), *other.paths.gold("dev").values()]
    return tables
