"""Queries, sources and groups. The meetings and reviews here are generated."""

import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import samples
import sumlab
from samples import write, write_jsonl
from sumlab import Context, Document, Example, Need, Reference
from sumlab.bundle.verifying import verify
from sumlab.core.folds import assign_folds
from sumlab.corpora.fewsum import FewSum
from sumlab.corpora.preparing import splitting
from sumlab.corpora.preparing.fetch import fetch
from sumlab.methods.features.structure import Structure
from sumlab.methods.summarizers.expected_rouge import ExpectedRouge
from sumlab.methods.summarizers.lexrank import LexRank
from sumlab.methods.summarizers.query_lexrank import QueryLexRank
from sumlab.statistics import resampling
from sumlab.statistics.formulas import statistic
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.text.language import language
from workflows import Project

TEXT = "The dam broke in May. Crews came fast. Repairs cost ten million."


def meetings(count):
    rng = random.Random(0)
    for _ in range(count):
        own = samples.sentences(rng, 30)
        for sentence in rng.sample(own, 3):
            yield {
                "sentences": own,
                "question": " ".join(sentence.split()[-3:]),
                "summary": sentence,
            }


def test_queries_sources_and_groups_come_back_from_the_tables(tmp_path):
    rows = [
        {"id": "a", "text": TEXT, "query": "What broke?", "summary": "A dam."},
        {"id": "b", "text": TEXT.replace(" ", "  "), "query": "", "summary": "Crews."},
        {"id": "c", "sources": ["One. Two.", "", ["Three. Four."]], "group": 7, "summary": "All."},
    ]
    contents = samples.read("own", write_jsonl(tmp_path / "c.jsonl", rows))
    write_corpus(contents, tmp_path)
    a, b, c = CorpusTables(tmp_path / "documents.parquet").documents("abc")
    assert [a, b, c] == [example.document for example in contents.examples]
    assert (a.queries[0].text, b.queries, c.sources, c.group) == ("What broke?", [], [0, 0, 2], "7")
    assert a.group == b.group != "" and "source 1 of 'c' is empty" in str(contents.repairs.rows)


def test_sources_by_a_pattern_share_the_limit(tmp_path):
    path = write(tmp_path / "c.csv", "rev1,rev2,stars\nGood. Cheap.,Bad.,3\n")
    (example,) = sumlab.read_corpus(path, columns={"sources": "rev*"})
    assert example.document.sources == [0, 0, 1]
    with pytest.raises(sumlab.InputError, match="all sources together: 6,000 sentences"):
        sumlab.read_corpus(write_jsonl(tmp_path / "c.jsonl", [{"sources": [["A."] * 3000] * 2}]))


@pytest.mark.parametrize("field", ["sources", "text"])
def test_a_pattern_never_puts_the_reference_into_the_document(field, tmp_path):
    path = write(tmp_path / "c.csv", "rev_id,rev1,rev2,rev_summary\nx,Good.,Bad.,Mixed.\n")
    columns = {field: "rev*", "summaries": "*summary", "id": "rev_id"}
    (example,) = sumlab.read_corpus(path, columns=columns)
    assert example.document.sentences == ["Good.", "Bad."]


def test_a_label_under_source_is_not_the_text_of_a_record_with_sources(tmp_path):
    path = write_jsonl(tmp_path / "c.jsonl", [{"source": "shop", "sources": ["Good.", "Bad."]}])
    (example,) = sumlab.read_corpus(path)
    assert example.document.sentences == ["Good.", "Bad."]


def test_records_without_a_group_among_those_with_one_are_warned_of(tmp_path):
    rows = [{"id": "a", "text": TEXT, "summary": "So."}]
    rows.append(rows[0] | {"id": "b", "query": "Why?"})
    with pytest.warns(UserWarning, match="such as 'a', have neither a group nor a query"):
        sumlab.read_corpus(write_jsonl(tmp_path / "c.jsonl", rows))


@pytest.mark.parametrize("test_gold", ["So.", None])
def test_a_group_in_two_given_splits_is_refused(test_gold, tmp_path):
    rows = [
        {"id": split, "text": TEXT, "query": "Why?", "summary": gold, "split": split}
        for split, gold in (("train", "So."), ("test", test_gold))
    ]
    path = write_jsonl(tmp_path / "c.jsonl", rows)
    with pytest.raises(sumlab.InputError, match="'train' is in the split train and 'test' in test"):
        sumlab.read_corpus(path)
    assert len(sumlab.read_corpus(path, columns={"group": "id"})) == 2


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_no_group_crosses_a_split_or_a_fold(seed, count):
    rng = random.Random(seed)
    groups = {f"d{k}": f"g{rng.randrange(40)}" for k in range(150)}
    examples = [
        Example(Document(name, ["A."], group=group), [], [Reference("A.")], "")
        for name, group in groups.items()
    ]
    examples[0].split = rng.choice(["", "train", "validation"])
    splits = dict(zip(groups, splitting.splits_of(examples), strict=True))
    for places in (splits, assign_folds(groups, count, groups)):
        assert len({(groups[name], places[name]) for name in groups}) == len(set(groups.values()))
        assert len(set(places.values())) > 1


def test_intervals_cover_and_tests_keep_their_size_only_with_the_groups():
    rng, ids = np.random.default_rng(0), [f"{k:03}" for k in range(280)]
    groups = {name: str(int(name) // 8) for name in ids}

    def run():
        values = np.repeat(rng.normal(size=35), 8) + rng.normal(size=280)
        return statistic("m", "ratio", ids, ids, np.column_stack([values, values, np.ones(280)]))

    def covers(each):
        low, high = resampling.interval([each], 1000)[:, 0]
        return low < 0 < high

    runs = [run() for _ in range(1000)]
    grouped = [each._replace(groups=groups) for each in runs]
    assert 0.93 < np.mean(list(map(covers, grouped))) < 0.97
    assert np.mean(list(map(covers, runs[:200]))) < 0.8
    tests = [
        resampling.compare([a], [b], 100)[0]
        for a, b in zip(grouped[::2], grouped[1::2], strict=True)
    ]
    assert 0.025 < np.mean([test.p < 0.05 for test in tests]) < 0.075


@pytest.mark.parametrize("method", ["query", "query-lexrank", "query-mmr"])
def test_the_command_answers_a_query(method, sumlab_command):
    arguments = ["summarize", "--method", method, "--sentences", 1, "--query"]
    assert (
        sumlab_command(*arguments, "What did repairs cost?", stdin=TEXT)[1]
        == "Repairs cost ten million.\n"
    )
    code, out, err = sumlab_command(*arguments, "Zebras?", stdin=TEXT)
    assert (
        code == 0
        and out.strip() in TEXT
        and out.strip()
        and ("nothing matches" in err) == (method == "query")
    )
    assert sumlab_command(*arguments, " ", stdin=TEXT)[0] == 2


def test_several_files_are_summarized_together(tmp_path, sumlab_command):
    paths = [
        write(tmp_path / "a.txt", TEXT),
        write(tmp_path / "b.txt", "The dam broke in May. All left."),
    ]
    found = json.loads(
        sumlab_command(
            "summarize", *paths, "--method", "lead-by-source", "--sentences", 3, "--json"
        )[1]
    )
    assert (found["sentences"], found["sources"]) == ([0, 1, 3], [0, 0, 1])
    out = sumlab_command("summarize", *paths, "--method", "mmr", "--sentences", 3)[1]
    assert out.count("The dam broke") == 1


def test_biased_lexrank_by_hand():
    """Two equal sentences share what the walk brings them, and nothing reaches the third."""
    document = Document("d", ["dam flood", "dam flood", "crew", "rain"], query="dam dam rain")
    dam, rain = np.log(2) * np.log(3) * np.log(5 / 2.5), np.log(2) * np.log(2) * np.log(5 / 1.5)
    scores = QueryLexRank().predict(document, Context("m", 1, 9, language("en")))
    assert scores == pytest.approx(np.array([dam, dam, 0, rain]) / (2 * dam + rain))


def test_a_text_with_several_queries_is_worked_on_once(monkeypatch):
    seen, predict = [], LexRank.predict
    monkeypatch.setattr(
        LexRank, "predict", lambda *given: seen.append(given[1].id) or predict(*given)
    )
    documents = [
        Document(name, [text], query=name) for name, text in zip("abc", "XYX", strict=True)
    ]
    with pytest.warns(UserWarning, match="does not read the query"):
        assert [summary.text for summary in sumlab.summarize(documents)] == ["X", "Y", "X"]
    assert seen == ["a", "b"]


def test_expected_rouge_learns_what_several_sources_say():
    rng, examples = random.Random(0), []
    for number in range(40):
        agreed, repeated = (" ".join(rng.sample(samples.NOUNS, 5)) for _ in range(2))
        # Both come three times, but only one from three sources.
        rows = [(agreed, k) for k in range(3)] + [(repeated, rng.randrange(3))] * 3
        texts, sources = zip(*sorted(rng.sample(rows, 6), key=lambda row: row[1]), strict=True)
        examples.append(
            Example(
                Document(str(number), list(texts), sources=list(sources)), [], [Reference(agreed)]
            )
        )
    context, method = Context("m", 1, 5, language("en")), ExpectedRouge(rounds=60)
    context.inputs = {
        Need("features", "structure"): {
            e.document.id: Structure().predict(e.document, context) for e in examples
        }
    }
    context.model = method.fit(examples[:30], context)
    assert all(
        samples.output(method, e.document, context).text == e.summaries()[0] for e in examples[30:]
    )


@pytest.mark.slow
def test_a_study_of_a_users_queries(tmp_path):
    write_jsonl(tmp_path / "m.jsonl", meetings(40))
    learned = {"method": "expected-rouge", "rounds": 60, "located_words": 60}
    systems = ["query", learned, learned | {"name": "blind", "use_query": False}]
    config = {
        "corpus": {"path": "m.jsonl"},
        "summarizers": systems,
        "sentences": 1,
        "topline": None,
    }
    project = Project(
        tmp_path,
        config | {"study": "s", "validation": "holdout", "scoring": {"rouge_score": False}},
    )
    project.run("bundle")
    rows = [
        r
        for r in project.table("scores.parquet")
        if (r["split"], r["metric"]) == ("test", "rouge2_f1")
    ]
    values = {row["system"]: row["value"] for row in rows}
    assert min(values["query"], values["expected-rouge"]) > 0.6 > values["blind"]
    assert all(
        r["protocol"] == "document" and f"groups:{r['n'] // 3}" in r["signature"] for r in rows
    )
    assert verify(tmp_path / "results/s/bundle.zip", None).differences == []
    table = (tmp_path / "results/s/report/tables/paper-summarization.tex").read_text()
    assert "from the document and its query" in table


def test_the_built_in_corpora_and_their_checksums(shared, tmp_path):
    fetch(FewSum().declare().download, tmp_path / "FewSum", shared / "data/FewSum.tar.xz")
    examples = samples.read("fewsum", tmp_path / "FewSum").examples
    assert [
        sum(e.split == split for e in examples) for split in ("train", "validation", "test")
    ] == [28, 12, 20]
    assert {(len(set(e.document.sources)), len(e.references)) for e in examples} == {(8, 3)}
    with (tmp_path / "FewSum/artifacts/amazon/gold_summs/val.csv").open("a") as file:
        file.write("\n")
    with pytest.raises(sumlab.InputError, match="its files differ"):
        samples.read("fewsum", tmp_path / "FewSum")


def test_a_meeting_of_qmsum(tmp_path):
    turns = [
        ("Ann (Chair)", "{vocalsound} So , we 're here . Good ."),
        ("Bo", "{gap}"),
        ("Bo", "Ten euros ."),
    ]
    meeting = {
        "meeting_transcripts": [{"speaker": name, "content": text} for name, text in turns],
        "general_query_list": [{"query": "Sum up.", "answer": "They met. It cost."}],
        "specific_query_list": [
            {"query": "Price?", "answer": "Ten.", "relevant_text_span": [["1", "2"]]}
        ],
    }
    write(tmp_path / "data/ALL/test/m.json", json.dumps(meeting))
    with pytest.warns(UserWarning, match="published figures may not compare"):
        general, specific = sumlab.read_corpus(tmp_path, format="qmsum")
    assert general.document.sentences == ["Ann: So, we're here.", "Ann: Good.", "Bo: Ten euros."]
    assert (general.links, specific.links[0].sentences) == ([], (2,))
    assert (specific.document.query, specific.document.group) == ("Price?", "m")
