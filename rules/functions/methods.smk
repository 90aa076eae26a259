# A system's inputs, parameters and resources, from its declaration.

from sumlab.core.folds import model_folder
from sumlab.study.signatures import system_signature


def systems_where(condition):
    """A constraint for the `{system}` wildcard."""
    systems = (system for each in SUITE.studies for system in each.catalog.systems.values())
    return any_of(system.id.path for system in systems if condition(system))


def id_of(wildcards):
    return SystemId.parse(*wildcards.system.split("/"))


def system_of(wildcards):
    return study(wildcards).catalog.systems[id_of(wildcards)]


def declared(wildcards):
    return system_of(wildcards).declaration


def spec_of(wildcards):
    return study(wildcards).spec(id_of(wildcards))


def signature_of(wildcards):
    return system_signature(study(wildcards), id_of(wildcards))


def environment_of(wildcards):
    return environment(declared(wildcards).environment)


def group_of(wildcards):
    """On a cluster, methods that wait for nothing else share a submission.

    Gathering jobs stay apart: Snakemake rescans all of a group's inputs as each one arrives.
    """
    waits = declared(wildcards).needs or system_of(wildcards).method.defines("fit")
    return "light" if declared(wildcards).environment == "core" and not waits else None


def memory_of(wildcards, attempt):
    return doubling(declared(wildcards).mem_mb)(wildcards, attempt)


def minutes_of(wildcards, attempt):
    return doubling(declared(wildcards).minutes)(wildcards, attempt)


def gpus_if(wanted):
    return 1 if SUITE.config.gpu and wanted else None


def for_fitting(wildcards, resource):
    apart = getattr(declared(wildcards), f"fit_{resource}")
    return getattr(declared(wildcards), resource) if apart is None else apart


def training_megabytes(wildcards):
    """Training takes a sample, so a larger corpus needs no more. A long paper has 30 kB."""
    return min(study(wildcards).source.megabytes, 0.03 * study(wildcards).config.training_documents)


def fitting_memory_of(wildcards, attempt):
    first = for_fitting(wildcards, "mem_mb") + round(10 * training_megabytes(wildcards))
    return doubling(first)(wildcards, attempt)


def fitting_minutes_of(wildcards, attempt):
    first = for_fitting(wildcards, "minutes") + round(0.5 * training_megabytes(wildcards))
    return doubling(first)(wildcards, attempt)


def outputs_for(wildcards, needs, part, shards):
    """Named `family:name`, as the system's declaration has them."""
    system, catalog = system_of(wildcards), study(wildcards).catalog
    return {
        ":".join(need): plan(wildcards).output_files(catalog.provider(system, need), part, shards)
        for need in needs
    }


def fit_inputs(wildcards):
    paths, part = study(wildcards).paths, study(wildcards).training_part
    needs = [*declared(wildcards).needs, *declared(wildcards).training_needs]
    needs = [need for need in needs if SystemId.parse(*need) != GOLD_SPANS]
    inputs = paths.corpus | paths.gold(part)
    if not declared(wildcards).cross_validated:
        inputs["text"] = f"{paths.folder}/corpus/background.parquet"
        needs = [need for need in needs if need.family == "vectors"]
    elif wildcards.get("part") != "test" or any(need.family == "equations" for need in needs):
        inputs["folds"] = paths.folds
    return inputs | outputs_for(wildcards, needs, part, plan(wildcards).shards(part))


def models_root(wildcards):
    return study(wildcards).paths.models(id_of(wildcards), wildcards.part)


def seeds_and_folds(wildcards):
    """The models that a job fits: all of a part's, or the one that `{model}` names."""
    pairs = plan(wildcards).seeds_and_folds(id_of(wildcards), wildcards.part)
    if name := wildcards.get("model"):
        return [pair for pair in pairs if model_folder("", *pair) == Path(name)]
    return pairs


def digest_for_borrowers(wildcards):
    return study(wildcards).model_digest(id_of(wildcards)) if wildcards.part == "all" else ""


def predict_inputs(wildcards):
    """No gold is among them, unless the system names it under `needs`."""
    paths, part = study(wildcards).paths, wildcards.part
    needs, is_trained = declared(wildcards).needs, system_of(wildcards).method.defines("fit")
    inputs = paths.corpus | outputs_for(wildcards, needs, part, [wildcards.shard])
    if is_trained:
        inputs["models"] = plan(wildcards).model_folders(id_of(wildcards), part)
    by_fold = study(wildcards).fitted_for(id_of(wildcards), part) not in ("test", "all")
    if by_fold and (is_trained or any(need.family == "equations" for need in needs)):
        inputs["folds"] = paths.folds
    return inputs


def models_of(wildcards):
    if not system_of(wildcards).method.defines("fit"):
        return None
    id, part = id_of(wildcards), wildcards.part
    return {
        "folder": study(wildcards).models(id, part),
        "seeds": study(wildcards).home_of(id).spec(id.owner_of_model)["seeds"],
        "by_fold": study(wildcards).fitted_for(id, part) not in ("test", "all"),
    }


def candidate_shards(wildcards):
    paths, candidates = study(wildcards).paths, system_of(wildcards).candidates
    return [paths.shard(each.id, wildcards.part, wildcards.shard) for each in candidates]


def shards_to_choose_on(wildcards):
    part, candidates = plan(wildcards).choosing_part, system_of(wildcards).candidates
    return [file for each in candidates for file in plan(wildcards).shard_files(each.id, part)]


def choice_of(wildcards):
    return study(wildcards).home_of(id_of(wildcards)).paths.choice(id_of(wildcards))


def feature_shards(wildcards):
    id = SystemId.parse("features", wildcards.name)
    return plan(wildcards).shard_files(id, *plan(wildcards).parts)


def prediction_shards(wildcards):
    ids = targets.predicted(plan(wildcards), wildcards.family)
    return [file for id in ids for file in plan(wildcards).shard_files(id, *SCORED_PARTS)]
