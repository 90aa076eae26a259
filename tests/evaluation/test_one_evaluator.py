"""A study, the commands and the API read the same files alike, and give the same figures."""

import json
import random

import pytest

import samples
import sumlab
from samples import write, write_jsonl
from sumlab.reading.outputs import OutputsFile
from sumlab.tables.corpus import CorpusTables, write_corpus
from workflows import Project, files_in

pytestmark = pytest.mark.xdist_group("one evaluator")
REFERENCE, SWAPPED = "Rain fell hard. The dam broke.", "The dam broke. Rain fell hard."
FIGURES = ("value", "ci_low", "ci_high")
SYSTEMS = ("first", "second", "third")


def figure(systems, gold, metric="rougeL_f1", **options):
    frame = sumlab.compare(systems, gold, **options)
    return frame[frame["metric"] == metric]["value"].tolist()[-1]


def random_text(rng, own):
    """Sentences of the document or not, as running text, in lines, or between marks."""
    sentences = rng.sample([*own, *samples.sentences(rng, 3)], rng.randint(1, 4))
    return rng.choice([" ", " ", "\n", "\n\n", "<q>"]).join(sentences)


def write_random_files(folder, rng):
    records = list(samples.records(rng.randint(12, 20), rng.random()))
    for record in records:
        record["id"] = str(rng.randrange(10**6))
        record["split"] = rng.choice(["train", "test", "test"])
        record["summaries"] = [
            random_text(rng, record["sentences"]) for _ in range(rng.randint(1, 3))
        ]
    write_jsonl(folder / "corpus.jsonl", records)
    for name in SYSTEMS:
        tested = (record for record in records if record["split"] == "test")
        rows = [{"id": r["id"], "summary": random_text(rng, r["sentences"])} for r in tested]
        write_jsonl(folder / f"{name}.jsonl", rows)


def shuffled(path, rng):
    lines = path.read_text().splitlines()
    return write(path.parent / "shuffled" / path.name, "\n".join(rng.sample(lines, len(lines))))


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """One study, in which each corpus is another draw of files and of settings."""
    folder, rng, corpora, summarizers = tmp_path_factory.mktemp("drawn"), random.Random(1), {}, []
    write(folder / "my_metric.py", files_in("adding-a-metric.md")["my_metric.py"])
    for breaks in ("detect", "lines", "none"):
        (folder / breaks).mkdir()
        write_random_files(folder / breaks, rng)
        scoring = {
            "sentence_breaks": breaks,
            "stem": rng.random() < 0.5,
            "references": rng.choice(["average", "best", "best-f1", "best-rouge1"]),
            "average": rng.choice(["documents", "pooled"]),
        }
        corpora[breaks] = {"path": f"{breaks}/corpus.jsonl", "scoring": scoring}
        grid = {"method": "outputs", "only_on": breaks}
        summarizers += [grid | {"name": n, "path": f"{breaks}/{n}.jsonl"} for n in SYSTEMS]
    scoring = {"rouge_score": False, "metrics": ["my_metric.py"]}
    scoring["baselines"] = {"summarization": ["first"]}
    config = {"study": "s", "corpora": corpora, "summarizers": summarizers, "scoring": scoring}
    project = Project(folder, config | {"topline": None, "linkers": [], "facets": []})
    wanted = ("test/scores.parquet", "predictions/summarizers.parquet")
    project.run(*(f"results/s/corpora/{name}/{file}" for name in corpora for file in wanted))
    return project


@pytest.mark.filterwarnings("ignore:.*marks such as")
@pytest.mark.parametrize("corpus", ["detect", "lines", "none"])
def test_a_study_the_command_and_the_api_agree_in_any_order_of_rows(drawn, corpus, sumlab_command):
    def table(name):
        return drawn.table(f"corpora/{corpus}/test/{name}.parquet")

    p = {(row["system"], row["metric"]): row["p_holm"] for row in table("comparisons")}
    expected = {(r["system"], r["metric"]): [r[key] for key in FIGURES] for r in table("scores")}
    assert len(expected) == 3 * 14 and len(p) == 2 * 5

    def check(rows):
        rows = {(row["system"].removesuffix(".jsonl"), row["metric"]): row for row in rows}
        assert {key: [row[k] for k in FIGURES] for key, row in rows.items()} == expected
        assert {key: rows[key]["p"] for key in p} == p

    settings, folder = drawn.config["corpora"][corpus]["scoring"], drawn.folder / corpus
    metrics = ["rouge1", "rouge2", "rougeL", "rougeSU4", str(drawn.folder / "my_metric.py")]
    options = {key: settings[key] for key in ("stem", "average", "sentence_breaks")}
    options |= {"reference_rule": settings["references"], "metrics": metrics}
    flags = ["--json", "--metrics", ",".join(metrics), *["--no-stem"] * (not settings["stem"])]
    for key in ("references", "average", "sentence_breaks"):
        flags += [f"--{key.replace('_', '-')}", settings[key]]
    for seed in range(5):
        rng = random.Random(seed)
        gold, *systems = (shuffled(folder / f"{n}.jsonl", rng) for n in ("corpus", *SYSTEMS))
        check(sumlab.compare(systems, gold, **options).to_dict("records"))
        _, out, signature = sumlab_command("compare", *systems, "--gold", gold, *flags)
        check(map(json.loads, out.splitlines()))
    settled = table("scores")[1]["signature"].split("|system:")[0].split("|")
    assert set(settled) <= set(signature.splitlines()[-1].split("|"))
    results = drawn.results / "corpora" / corpus
    stored = results / "predictions/summarizers.parquet"
    check(sumlab.compare([stored], gold, **options).to_dict("records"))
    check(sumlab.compare([stored], results, **options).to_dict("records"))


def test_a_study_keeps_every_measure_of_every_summary(drawn):
    def table(name):
        return drawn.table(f"corpora/detect/{name}.parquet")

    kept = {
        (r["system"], r["document_id"], r["metric"]): r["value"]
        for r in table("test/document_scores")
    }
    summaries = table("predictions/summarizers")
    assert len(kept) == 14 * len(summaries)
    settings = drawn.config["corpora"]["detect"]["scoring"]
    for row in summaries:
        gold = table("corpus/gold/test/references")
        references = [each["text"] for each in gold if each["document_id"] == row["document_id"]]
        own = sumlab.rouge(
            row["text"],
            references,
            stem=settings["stem"],
            reference_rule=settings["references"],
            sentence_breaks="lines",
        )
        assert kept[row["system"], row["document_id"], "rougeL_recall"] == own["rougeL"]["recall"]


@pytest.mark.parametrize(
    ("flags", "expected", "signature"),
    [
        ([], 1, "breaks:detect#sentencex"),
        (["--sentence-breaks", "lines"], 0.5, "breaks:lines"),
        (["--sentence-breaks", "none"], 0.5, "breaks:none"),
    ],
)
def test_the_signature_says_how_sentences_were_found(
    flags, expected, signature, tmp_path, sumlab_command
):
    files = write(tmp_path / "s.txt", SWAPPED), "--gold", write(tmp_path / "g.txt", REFERENCE)
    _, out, err = sumlab_command("compare", *files, "--json", *flags)
    values = {row["metric"]: row["value"] for row in map(json.loads, out.splitlines())}
    assert values["rougeL_f1"] == expected and signature in err


def test_rouge_finds_sentences_unless_told_otherwise_and_none_is_the_packages_plain_rouge_l():
    from rouge_score.rouge_scorer import RougeScorer

    assert sumlab.rouge(SWAPPED, REFERENCE, sentence_breaks="lines")["rougeL"]["f1"] == 0.5
    assert sumlab.rouge(SWAPPED, REFERENCE)["rougeL"]["f1"] == 1
    candidate, reference = ("\n".join(samples.sentences(random.Random(k), 4)) for k in (1, 2))
    theirs = RougeScorer(["rougeL"]).score(reference, candidate)["rougeL"].recall
    ours = sumlab.rouge(candidate, reference, stem=False, sentence_breaks="none")
    assert ours["rougeL"]["recall"] == theirs


def test_a_plug_ins_reference_is_cut_into_sentences_as_any_other(tmp_path):
    corpus = write(tmp_path / "my_corpus.py", files_in("adding-a-corpus.md")["my_corpus.py"])
    record = {"url": "a", "paragraphs": ["Text."], "headline": REFERENCE, "year": 2021}
    (example,) = sumlab.read_corpus(write_jsonl(tmp_path / "n.jsonl", [record]), format=str(corpus))
    assert example.summaries() == ["Rain fell hard.\nThe dam broke."]


def test_the_signature_names_the_kind_of_reference():
    references = [sumlab.Reference("a b"), sumlab.Reference("a c", "abstract")]
    example = sumlab.Example(sumlab.Document("d", []), [], references)
    evaluator, tallies = samples.tallies("rouge", {"d": "a b"}, [example])
    rows = samples.compare(evaluator.collect(tallies), samples.Design({})).find(metric="rouge1_f1")
    assert {(row["value"], row["signature"].split("|")[2]) for row in rows} == {
        (1, "reference:human"),
        (0.5, "reference:abstract"),
    }


def test_a_list_in_the_gold_gets_the_studys_refusal_and_option(tmp_path):
    gold = write_jsonl(tmp_path / "g.jsonl", [{"summary": ["An", "old", "paper mill closed."]}])
    system = [write(tmp_path / "s.txt", "An old paper mill closed.")]
    with pytest.raises(sumlab.InputError, match="several references, or the sentences of one"):
        figure(system, gold, "rouge1_f1")
    assert figure(system, gold, "rouge1_f1", summary_lists="references") == 0.5
    assert figure(system, gold, "rouge1_f1", summary_lists="sentences") == 1


def perfect(key):
    return [{key: n, "text": "Some text.", "summary": f"word{n}"} for n in (2, 3, 1)]


@pytest.mark.parametrize("key", ["id", "article_id", "document_id", "Paper ID"])
def test_an_id_goes_by_the_same_names_everywhere(key, tmp_path):
    gold = write_jsonl(tmp_path / "g.jsonl", perfect(key))
    rows = [{key: row[key], "summary": row["summary"]} for row in perfect(key)]
    assert figure([write_jsonl(tmp_path / "s.jsonl", rows[::-1])], gold) == 1
    assert [example.document.id for example in sumlab.read_corpus(gold)] == ["2", "3", "1"]


def test_real_ids_are_never_matched_to_row_numbers(tmp_path):
    gold = write_jsonl(tmp_path / "g.jsonl", perfect("guid"))
    system = write_jsonl(
        tmp_path / "s.jsonl", [{"id": n, "summary": f"word{n}"} for n in (2, 3, 1)]
    )
    with pytest.raises(sumlab.InputError, match="has ids, but the references have none"):
        sumlab.compare([system], gold)
    write_corpus(samples.read("own", gold), tmp_path / "tables")
    with pytest.raises(sumlab.InputError, match="has ids, but the references have none"):
        OutputsFile(system).summaries(CorpusTables(tmp_path / "tables/documents.parquet").listing())
    assert figure([system], gold, columns={"id": "guid"}) == 1


@pytest.mark.parametrize("layout", ["field", "files", "texts", "references"])
def test_the_gold_may_be_a_corpus_with_splits_or_a_folder(layout, tmp_path):
    test, train = (
        {"id": "a", "text": "A.", "summary": REFERENCE},
        {"id": "b", "text": "B.", "summary": "x"},
    )
    files = {
        "field": {"c.jsonl": json.dumps([test | {"split": "test"}, train | {"split": "train"}])},
        "files": {"test.jsonl": json.dumps(test), "train.jsonl": json.dumps(train)},
        "texts": {"a.txt": "A.", "a.summary.txt": REFERENCE},
        "references": {"a.txt": REFERENCE},
    }[layout]
    paths = [write(tmp_path / "gold" / name, text) for name, text in files.items()]
    gold = paths[0] if layout == "field" else tmp_path / "gold"
    assert figure([write(tmp_path / "s.txt", SWAPPED)], gold) == 1


def test_without_splits_a_system_may_cover_all_documents_or_a_studys_test_set(tmp_path):
    gold = write_jsonl(tmp_path / "g.jsonl", samples.records(120))
    examples = sumlab.read_corpus(gold)
    for covered in (examples, [example for example in examples if example.split == "test"]):
        rows = [{"id": e.document.id, "summary": e.summaries()[0]} for e in covered]
        assert figure([write_jsonl(tmp_path / "s.jsonl", rows)], gold) == 1


def test_a_metric_may_not_give_a_figure_that_another_gives(tmp_path):
    code = files_in("adding-a-metric.md")["my_metric.py"].replace('[{"rep', '[{"words": 1000, "rep')
    files = [write(tmp_path / "s.txt", SWAPPED)], write(tmp_path / "g.txt", REFERENCE)
    with pytest.raises(sumlab.InputError, match="two metrics give a figure named 'words'"):
        sumlab.compare(*files, metrics=[write(tmp_path / "m.py", code)])


def test_a_metric_that_reads_the_source_gets_it_from_a_corpus(tmp_path):
    gold = write_jsonl(tmp_path / "g.jsonl", [{"text": "The dam broke.", "summary": "x"}])
    system = [write(tmp_path / "s.txt", SWAPPED)]
    assert figure(system, gold, "coverage", metrics=["fragments"]) == 0.5
    with pytest.raises(sumlab.InputError, match="has no documents, which the metric fragments"):
        sumlab.compare(system, write(tmp_path / "g.txt", "x"), metrics=["fragments"])
