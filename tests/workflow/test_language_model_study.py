"""One study of a chat model's samples, on a clone of a hub's data set, with all that judges them."""

import re

import pytest

import reports
import samples
import servers
import sumlab
from sumlab.bundle.verifying import verify
from workflows import TINY, Project

pytestmark = pytest.mark.xdist_group("language model study")
RECORDS = [
    {
        "id": f"d{n}",
        "text": f"Dam {n} broke. Crews came fast. Otters left.",
        "summary": "Crews came fast.",
    }
    | {
        "genre": "news" if n < 7 else "<i>poem",
        "facts": ["Crews came fast.", "Otters <b>left.", "Zebras sang."],
    }
    for n in range(13)
]
SAMPLES = [
    "Here is a summary:\n\n- **Crews** came fast.\n- Zebras sang.",
    "<think>Hm.</think>Crews came fast.",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chat")
    samples.write_jsonl(samples.write(folder / "clone/test.jsonl", ""), RECORDS)
    samples.write_jsonl(
        folder / "gpt.jsonl", [{"id": r["id"], "samples": SAMPLES} for r in RECORDS]
    )
    with servers.serving() as server:
        server.answer = lambda prompt: "Winner: A"
        judge = {"metric": "pairwise", "against": "lead", "model": "m", "base_url": server.url}
        imported = {"name": "gpt", "method": "outputs", "path": "gpt.jsonl", "samples": 2}
        config = {"corpus": {"hub": "clone"}, "summarizers": ["lead", imported], "words": 3}
        config["scoring"] = TINY["scoring"] | {"metrics": ["facts", judge], "by": "genre"}
        project = Project(folder, TINY | config)
        project.environment["HF_HOME"] = str(folder / "hf")
        project.output, project.requests = project.run("bundle").stdout, len(server.prompts)
    return project


def test_samples_are_cleaned_counted_and_averaged(project):
    assert project.score(system="gpt", metric="words")["value"] == (5 + 3) / 2
    assert project.score(system="gpt", metric="facts")["value"] == pytest.approx(
        (2 / 3 + 1 / 3) / 2
    )
    assert "26 of 26 summaries by gpt had a chat model's" in project.output
    assert "clean:chat" in project.score(system="gpt", metric="rouge1_f1")["signature"]


def test_a_judge_that_prefers_the_first_place_finds_no_winner(project):
    assert project.score(system="gpt", metric="win_rate")["value"] == 0.5
    assert project.score(system="gpt", metric="win_rate_flips")["value"] == 1
    (foreseen,) = re.findall(r"pairwise: at most (\d+) new requests", project.output)
    assert project.requests == 13 * 2 * 2 <= int(foreseen)


def test_slices_are_in_the_terminal_the_tables_and_latex(project, tmp_path):
    rows = [
        r
        for r in project.table("test/slices.parquet")
        if (r["metric"], r["system"]) == ("rouge2_f1", "lead")
    ]
    assert {row["slice"]: row["n"] for row in rows} == {"news": 7, "<i>poem": 6}
    assert "news (7)" in project.output and "news (7)" in str(
        sumlab.table(sumlab.load_scores(project.results))
    )
    tables = [path.read_text() for path in project.results.glob("report/tables/**/*by-genre.tex")]
    assert len(tables) == 2
    reports.check_tables_fit(tables, tmp_path, least_scale=0.8)
    assert verify(project.results / "bundle.zip", None).differences == []


def test_the_explorer_lists_what_a_summary_omits(project, browser):
    page = reports.open_page(browser, project.results / "report/index.html")
    page.select_option("#A", "gpt")
    assert page.locator("#A-lists li").all_text_contents() == ["Otters <b>left."]
    assert "<i>poem (6)" in page.inner_text("#slices-tables")
    assert "in both orders" in page.text_content("#methods")
    reports.check_widths(page)
