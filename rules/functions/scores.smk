# What the rules of scores.smk count, and under which settings.

from sumlab.study.comparisons import paired_tests, protocol_of


@cache
def source(key, part):
    """Whose counts a scoring job makes."""
    return [TASKS[key.family], part, protocol_of(STUDY, key), key.name, STUDY.signature(key)]


def source_of(wildcards):
    return source(key_of(wildcards), "dev")


def scored_keys(wildcards):
    return sorted(
        key for key in STUDY.scored(plan(), wildcards.part) if key.family == wildcards.family
    )


def scored_sources(wildcards):
    return [source(key, wildcards.part) for key in scored_keys(wildcards)]


def scored_shards(wildcards):
    return [
        STUDY.shard_file(key, wildcards.part, wildcards.shard) for key in scored_keys(wildcards)
    ]


def scoring_settings(family):
    if family != "summarizers":
        return {}
    settings = CONFIG.scoring.model_dump(include={"references", "average"})
    return settings | {"language": CONFIG.language, "tokens": STUDY.tokens}


def standard_metrics(wildcards):
    return [m.spec for m in STUDY.metrics.standard() if wildcards.family == "summarizers"]


def objective_of(wildcards):
    return list(STUDY.metrics.measures()[TASKS[key_of(wildcards).family]][0])


def objective_metrics(wildcards):
    is_summarizer = key_of(wildcards).family == "summarizers"
    return [STUDY.metrics.objective_metric.spec] if is_summarizer else []


def count_files(wildcards):
    keys, part = STUDY.scored(plan(), wildcards.part), wildcards.part
    families = sorted({key.family for key in keys})
    files = [
        f for family in families for f in STUDY.shard_files(Need("counts", family), part, plan())
    ]
    if keys and STUDY.learns_equations(plan()):
        files.append(f"{SHARDS}/counts/equations/{part}.parquet")
    if part == "dev":
        own = [
            CATALOG.systems[key] for key in keys if key in CATALOG.systems and "@" not in key.name
        ]
        papers = [s for s in own if s.method.defines("replicate") and not s.candidates]
        return files + [f"{SHARDS}/counts/replicated/{s.family}/{s.name}.parquet" for s in papers]
    if not (STUDY.source.declaration.official_gold and CONFIG.score_test):
        return files
    runs = [*(s.name for s in CONFIG.submissions), *CONFIG.runs]
    return files + [f"{SHARDS}/counts/runs/{name}.parquet" for name in runs]


def submission_of(wildcards):
    return next(s for s in CONFIG.submissions if s.name == wildcards.name)


def submission_inputs(wildcards):
    own = submission_of(wildcards)
    facets, summaries = Need("facets", f"{own.facets}@{own.linker}"), Need(
        "summarizers", own.summarizer
    )
    return {
        "links": STUDY.shard_files(facets, "test", plan()),
        "summaries": STUDY.shard_files(summaries, "test", plan()),
    }


def run_folder(wildcards):
    return CONFIG.runs.get(wildcards.name) or f"{OUT}/submissions/{wildcards.name}"


def run_settings(wildcards):
    """Our own submissions have their corrected scores from the tables already."""
    if wildcards.name in CONFIG.runs:
        state = fingerprint(Path(run_folder(wildcards)))
        return {
            "profiles": ["official", "corrected"],
            "signature": f"run:{wildcards.name}",
            "state": state,
        }
    own = submission_of(wildcards)
    keys = [Need("facets", f"{own.facets}@{own.linker}"), Need("summarizers", own.summarizer)]
    signature = "|".join(dict.fromkeys("|".join(map(STUDY.signature, keys)).split("|")))
    return {"profiles": ["official"], "signature": signature}
