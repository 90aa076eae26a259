"""A real bundle names neither its author nor any word of a corpus that may not be passed on."""

import samples
from sumlab.bundle.archive import read_archive
from workflows import TINY, Project


def test_it_holds_no_path_and_no_text_and_still_verifies(server, tmp_path, sumlab_command):
    home = tmp_path / "alice"
    home.mkdir()
    records = [
        {
            "id": f"d{k}",
            "text": f"The Zqenvoy, Zq{k}, met Mr. Zqlee. Zqtalks went on.",
            "query": "Who zqmet?" if k else "",
            "summary": f"Zqenvoy {k} met Zqlee.",
        }
        for k in range(6)
    ]
    samples.write_jsonl(home / "news.jsonl", records)
    samples.write(home / "rival.txt", "the zqenvoy , zq , met mr. zqlee .\n" * 6)
    summarizers = [
        "lead",
        {"name": "rival", "method": "outputs", "path": f"{home}/rival.txt"},
        {"name": "llm", "method": "generate", "model": "/srv/alice/llama", "base_url": server.url},
    ]
    corpus = {"path": f"{home}/news.jsonl", "shareable": False}
    config = {"corpus": corpus, "summarizers": summarizers, "linkers": [], "validation": "cross"}
    project = Project(home / "work", TINY | config)
    project.run("bundle")
    bundle = project.results / "bundle.zip"
    for name, text in read_archive(bundle).files.items():
        assert "alice" not in text and str(tmp_path) not in text, name
        assert not any(word in text.lower() for word in ("zqenvoy", "zqlee", "zqtalks", "zqmet"))
    code, out, err = sumlab_command("verify", bundle, "--corpus", f"news={home}/news.jsonl")
    assert code == 0 and "The bundle verifies." in out, out + err

    page = (project.results / "report/index.html").read_text()
    assert "to answer the query" in page and "A document without a query got" in page
