"""With no option set, lists, files, `rouge`, `compare`, the commands and a study agree."""

import json
import random
from statistics import fmean

import pandas as pd
import pyarrow.compute as pc
import pytest

import sumlab
from docstrings import check_examples_of
from samples import NOUNS, write, write_jsonl
from workflows import Project

pytestmark = pytest.mark.xdist_group("equal figures")
SYSTEMS = ("lead", "lexrank", "mine")
FIGURES = ("value", "ci_low", "ci_high", "p")
VERBS = ("mark", "link", "count", "rank")


def sentence(rng, nouns):
    """Each time with other endings, so that only a stemmer sees the same words."""
    first, *others = (noun + rng.choice(["", "s"]) for noun in nouns)
    verb = VERBS[len(nouns[0]) % len(VERBS)] + rng.choice(["s", "ed", "ing"])
    return f"The {first} {verb} {' and '.join(others)}."


def drawn(seed):
    """Texts, references and summaries. The last two tell some of a text's facts, in any order."""
    rng, records = random.Random(seed), []
    for _ in range(rng.randint(11, 16)):
        facts = [rng.sample(NOUNS, rng.randint(3, 4)) for _ in range(6)]

        def told(some):
            return " ".join(sentence(rng, nouns) for nouns in some)

        references = [told(rng.sample(facts[2:], 3)) for _ in range(rng.randint(1, 2))]
        written = {name: told(rng.sample(facts[k:], 3)) for k, name in enumerate(SYSTEMS)}
        records.append({"text": told(facts), "summaries": references, **written})
    return pd.DataFrame(records)


def figures(rows):
    """By system and metric. A figure without a test has no p."""
    return {
        (row["system"], row["metric"]): [None if pd.isna(row[k]) else row[k] for k in FIGURES]
        for row in (rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows)
    }


def check_every_way_in(expected, systems, references, folder, sumlab_command):
    rng, ids = random.Random(0), [str(row) for row in range(1, len(references) + 1)]

    def by_id(items):
        return dict(rng.sample(list(zip(ids, items, strict=True)), len(ids)))

    files = [
        write(folder / name, "\n".join(text.replace("\n", " ") for text in texts))
        for name, texts in systems.items()
    ]
    gold = write_jsonl(folder / "gold.jsonl", [{"summaries": each} for each in references])
    wide = pd.DataFrame(systems)
    long = wide.assign(id=ids).melt("id", var_name="system", value_name="summary")
    for given in (
        (systems, references),
        ({name: by_id(texts) for name, texts in systems.items()}, by_id(references)),
        (wide, pd.DataFrame({"summaries": references})),
        (long, by_id(references)),
        (files, gold),
        (systems | {"mine": files[-1]}, gold),
    ):
        assert figures(sumlab.compare(*given)) == expected
    printed = sumlab_command("compare", *files, "--gold", gold, "--json")[1]
    assert figures(map(json.loads, printed.splitlines())) == expected

    together = sumlab.rouge(systems["mine"], references)
    assert together == list(map(sumlab.rouge, systems["mine"], references))
    printed = sumlab_command("rouge", files[-1], gold, "--json")[1]
    assert [json.loads(line) for line in printed.splitlines()] == [
        {"id": name, **scores} for name, scores in zip(ids, together, strict=True)
    ]
    for kind, sides in together[0].items():
        for side in sides:
            mean = fmean(scores[kind][side] for scores in together)
            assert mean == pytest.approx(expected["mine", f"{kind}_{side}"][0], abs=1e-12)


@pytest.mark.parametrize("seed", range(1, 5))
def test_lists_files_and_commands_agree(seed, tmp_path, sumlab_command):
    corpus = drawn(seed)
    systems, references = corpus[[*SYSTEMS]].to_dict("list"), corpus.summaries.tolist()
    expected = figures(sumlab.compare(systems, references))
    check_every_way_in(expected, systems, references, tmp_path, sumlab_command)
    # The texts would show it, if one of the ways had another default.
    for other in ({"stem": False}, {"sentence_breaks": "lines"}, {"reference_rule": "best"}):
        changed = figures(sumlab.compare(systems, references, **other))
        assert changed["mine", "rougeL_f1"][0] != expected["mine", "rougeL_f1"][0]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """A finished study that sets nothing under `scoring`."""
    folder, corpus = tmp_path_factory.mktemp("news"), drawn(0).assign(split="test")
    write_jsonl(folder / "news.jsonl", corpus[["text", "summaries", "split"]].to_dict("records"))
    write(folder / "mine.txt", "\n".join(corpus.mine))
    mine = {"name": "mine", "method": "outputs", "path": "mine.txt"}
    config = {"corpus": {"path": "news.jsonl"}, "sentences": 3}
    project = Project(folder, config | {"summarizers": ["lead", "lexrank", mine]}, name="news")
    project.run("report")
    return project


def test_a_study_gives_the_same_figures(news, tmp_path, sumlab_command):
    def rows(name):
        wanted = {"profile": "corrected", "protocol": "document"}.items()
        return [row for row in news.table(name) if wanted <= row.items()]

    p = {(row["system"], row["metric"]): row["p_holm"] for row in rows("comparisons.parquet")}
    scores = [r | {"p": p.get((r["system"], r["metric"]))} for r in rows("scores.parquet")]
    assert len(scores) == 3 * 13 and len(p) == 2 * 4
    corpus = drawn(0)
    extracts = {name: sumlab.summarize(corpus.text, name, sentences=3) for name in SYSTEMS[:2]}
    systems = {name: [each.text for each in found] for name, found in extracts.items()}
    systems["mine"], references = corpus.mine.tolist(), corpus.summaries.tolist()
    # A study tests only the F1 scores.
    found = figures(sumlab.compare(systems, references))
    assert {key: own if key in p else [*own[:3], None] for key, own in found.items()} == figures(
        scores
    )
    check_every_way_in(found, systems, references, tmp_path, sumlab_command)
    examples = sumlab.read_corpus(news.folder / "news.jsonl")
    for gold in (examples, news.results):
        assert figures(sumlab.compare(extracts | {"mine": corpus.mine}, gold)) == found


def test_the_table_of_a_studys_scores_is_its_paper_table(news):
    written = (news.results / "report/tables/paper-summarization.tex").read_text("utf-8")
    scores = sumlab.load_scores(news.results)
    for given in (scores, scores.to_pandas(), scores.to_pandas().sample(frac=1, random_state=0)):
        assert sumlab.table(given).latex() == written
    assert all(f"\n{name} & " in written for name in (*SYSTEMS, "topline"))


def test_a_studys_scores_may_be_filtered_but_not_changed(news):
    arrow = sumlab.load_scores(news.results)
    scores = arrow.to_pandas()
    whole = str(sumlab.table(scores)).splitlines()
    for part in (scores[scores.system != "lexrank"], arrow.filter(pc.field("system") != "lexrank")):
        assert (
            str(sumlab.table(part)).splitlines()[:6]
            == [line for line in whole if not line.startswith("lexrank")][:6]
        )
    chosen = scores[scores.metric.isin(["rouge1_f1", "rougeSU4_f1"])]
    assert str(sumlab.table(chosen)).split()[:4] == ["System", "R-1", "R-SU4", "--------"]
    for changed in (scores.replace({"mine": "ours"}), scores.round(2)):
        with pytest.raises(sumlab.InputError, match="not renamed, rounded or added"):
            sumlab.table(changed)
    with pytest.raises(sumlab.InputError, match="'split' is missing"):
        sumlab.table(scores.drop(columns="split"))
    for nothing, task in ((scores[:0], "summarization"), (scores, "linking")):
        with pytest.raises(sumlab.InputError, match=f"no scores for the task '{task}'"):
            sumlab.table(nothing, task)


def test_the_example_of_load_scores_runs(news, monkeypatch):
    monkeypatch.chdir(news.folder)
    check_examples_of(sumlab.load_scores)
