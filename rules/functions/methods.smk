# A system's inputs, parameters and resources, from its declaration.


def key_of(wildcards):
    return Need(*wildcards.system.split("/"))


def system_of(wildcards):
    return CATALOG.systems[key_of(wildcards)]


def spec_of(wildcards):
    return CATALOG.spec(key_of(wildcards))


def environment_of(wildcards):
    name = system_of(wildcards).declaration.environment
    return str(
        Path(name).resolve() if name.endswith((".yaml", ".yml")) else ROOT / "envs" / f"{name}.yaml"
    )


def group_of(wildcards):
    """On a cluster, methods that wait for nothing else share a submission.

    Gathering jobs stay apart: Snakemake rescans all of a group's inputs as each one arrives.
    """
    system = system_of(wildcards)
    declared = system.declaration
    is_light = declared.environment == "core" and not (declared.needs or system.method.trained)
    return "light" if is_light else None


def threads_of(wildcards):
    return system_of(wildcards).declaration.threads


def memory_of(wildcards, attempt):
    return system_of(wildcards).declaration.mem_mb * 2 ** (attempt - 1)


def minutes_of(wildcards, attempt):
    return system_of(wildcards).declaration.minutes * 2 ** (attempt - 1)


def training_memory_of(wildcards, attempt):
    return growing(system_of(wildcards).declaration.mem_mb, 10)(wildcards, attempt)


def training_minutes_of(wildcards, attempt):
    return growing(system_of(wildcards).declaration.minutes, 0.5)(wildcards, attempt)


def gpus_of(wildcards):
    return 1 if CONFIG.gpu and system_of(wildcards).declaration.gpu else None


def file_states(wildcards):
    return [fingerprint(Path(file)) for file in system_of(wildcards).declaration.files]


def needed(needs, part, shards):
    return {":".join(need): STUDY.need_files(need, part, shards) for need in needs}


def fit_inputs(wildcards):
    system = system_of(wildcards)
    declared = system.declaration
    needs = [need for need in (*declared.needs, *declared.training_needs) if need != GOLD_SPANS]
    inputs = CORPUS | gold("dev")
    if not declared.cross_validated:
        vectors = [need for need in needs if need.family == "vectors"]
        return inputs | needed(vectors, "dev", []) | {"text": f"{OUT}/corpus/background.parquet"}
    folds = {} if wildcards.get("part") == "test" else {"folds": FOLDS}
    return inputs | folds | needed(needs, "dev", range(plan()["shards"]["dev"]))


def predict_inputs(wildcards):
    """No gold is among them."""
    system = system_of(wildcards)
    needs = system.declaration.needs
    inputs = CORPUS | needed(needs, wildcards.part, [wildcards.shard])
    if system.method.trained:
        inputs["models"] = STUDY.model_folder(system.key, wildcards.part)
    by_fold = system.method.trained and system.declaration.cross_validated
    if wildcards.part == "dev" and (by_fold or any(need.family == "equations" for need in needs)):
        inputs["folds"] = FOLDS
    return inputs


def candidate_shards(wildcards):
    candidates = system_of(wildcards).candidates
    return [STUDY.shard_file(c.key, wildcards.part, wildcards.shard) for c in candidates]


def all_candidate_shards(wildcards):
    return [
        f for c in system_of(wildcards).candidates for f in STUDY.shard_files(c.key, "dev", plan())
    ]
