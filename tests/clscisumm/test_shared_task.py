import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import sumlab
from samples import read, write
from sumlab.clscisumm.citance_files import read_citances
from sumlab.corpora.preparing.fetch import fetch, find_in_mirror
from sumlab.corpora.scisummnet import REPOSITORY
from sumlab.reading.contents import Repairs
from sumlab.reading.papers.scisumm_xml import read_paper
from sumlab.tables.corpus import CorpusTables, write_corpus

RECORD = (
    "Citation Number: 1 | Reference Article: A.xml | Citing Article: B.xml | Citation Text: "
    "<S sid =  ssid = >P(a | s) is &amp;lt; 1.</S> | Reference Offset: {} | Discourse Facet: {} |"
)


def test_the_real_corpus_has_the_known_counts(scisumm):
    corpus = read("clscisumm", scisumm)
    assert Counter(e.split for e in corpus.examples) == {"train": 40, "test": 20, "extra": 978}
    queries = Counter(e.split for e in corpus.examples for _ in e.document.queries)
    assert queries == {"train": 753, "test": 339, "extra": 16_589 - 1_602}
    links = [link for e in corpus.examples if e.split == "train" for link in e.links]
    facets = Counter(facet for link in links for facet in link.facets)
    assert facets == {"method": 564, "result": 105, "aim": 62, "implication": 60, "hypothesis": 18}
    assert sum(repair.reason == "empty citance" for repair in corpus.repairs.rows) == 1_602
    assert not any(e.links or e.references for e in corpus.examples if e.split == "test")
    gold = read("clscisumm", scisumm, test_gold=True).examples
    assert Counter(r.kind for e in gold for r in e.references) == {
        "abstract": 20,
        "community": 62,
        "human": 62,
    }


def test_aclsum_has_250_papers():
    examples = sumlab.read_corpus()
    assert Counter(e.split for e in examples) == {"train": 100, "validation": 50, "test": 100}
    assert Counter(link.facets for e in examples for link in e.links).most_common()[-1][1] == 250


def test_tables_give_back_what_was_read_and_hold_no_test_gold(mirror, tmp_path):
    corpus = read("clscisumm", mirror / "scisumm-corpus")
    corpus.examples += read("clscisumm", mirror / "scisumm-corpus", test_gold=True).examples[:1]
    corpus.examples[-1].document.id = "with-gold"
    write_corpus(corpus, tmp_path)
    tables = CorpusTables(tmp_path / "documents.parquet")
    training = [example for example in corpus.examples if example.split == "train"]
    for stored, original in zip(tables.examples(tables.ids("dev")), training, strict=True):
        assert stored.document == original.document and set(stored.links) == set(original.links)
    assert not any(e.links or e.references for e in tables.examples(tables.ids("test"), "dev"))


def test_a_broken_annotation_is_repaired_and_logged(tmp_path):
    repairs = Repairs(tmp_path)
    (citance,) = read_citances(
        write(tmp_path / "a.ann.txt", RECORD.format("['7,'8',9']", "Method_Facet")), repairs
    )
    assert (citance.sids, citance.facets) == (("7", "8", "9"), ("method",))
    assert citance.query.text == "P(a | s) is < 1."
    assert [(r.file, r.record, r.action) for r in repairs.rows] == [
        ("a.ann.txt", "record 1", "repaired")
    ] * 2


def test_an_unknown_facet_is_an_error(tmp_path):
    with pytest.raises(
        sumlab.InputError, match=r"a.ann.txt, record 1: unknown facet 'methd'.*'method'"
    ):
        read_citances(
            write(tmp_path / "a.ann.txt", RECORD.format("['7']", "Methd_Citation")), Repairs()
        )


def test_a_windows_1252_paper_with_broken_xml_is_read(tmp_path):
    path, repairs = tmp_path / "p.xml", Repairs(tmp_path)
    path.write_bytes(
        '<PAPER><ABSTRACT><S sid="">Schütze’s &amp;quot;x&amp;quot;</S></ABSTRACT><S sid ="5">End'.encode(
            "cp1252"
        )
    )
    paper = read_paper(path, repairs)
    assert (paper.sentences, paper.sids, paper.abstract) == (
        ['Schütze’s "x"', "End"],
        ["x0", "5"],
        [0],
    )
    assert len(repairs.rows) == 3


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()


def test_the_clone_is_sparse_and_at_the_pinned_commit(mirror, tmp_path):
    upstream = Path(shutil.copytree(mirror / "scisumm-corpus", tmp_path / "upstream"))
    for unwanted in ("runs/big.txt", "data/Training-Set-2018/T00-1000/paper.pdf"):
        write(upstream / unwanted, "x")
    git(upstream, "init", "-q")
    git(upstream, "config", "uploadpack.allowFilter", "true")
    git(upstream, "add", ".")
    git(upstream, "commit", "-qm", "pinned")
    pinned = git(upstream, "rev-parse", "HEAD")
    git(upstream, "rm", "-qr", "data/Test-Set-2018")
    git(upstream, "commit", "-qm", "later")
    fetch(replace(REPOSITORY, url=upstream.as_uri(), commit=pinned), tmp_path / "got", None)

    def files(root):
        return {path.relative_to(root) for path in root.rglob("*") if path.is_file()}

    assert files(tmp_path / "got") == files(mirror / "scisumm-corpus")


def test_with_no_mirror_and_no_clone_one_message_says_what_to_do(tmp_path):
    with pytest.raises(
        sumlab.InputError, match=r"Get file:.* at commit 1dd68e4.*set SUMLAB_MIRROR"
    ):
        fetch(replace(REPOSITORY, url=(tmp_path / "nowhere").as_uri()), tmp_path / "got", None)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["zip", "xztar"])
def test_an_archive_is_found_and_half_of_one_leaves_nothing(mirror, tmp_path, kind):
    archive = Path(shutil.make_archive(tmp_path / "scisumm-corpus", kind, mirror))
    assert find_in_mirror(REPOSITORY, str(tmp_path)) == archive
    fetch(REPOSITORY, tmp_path / "whole", archive)
    assert len(read("clscisumm", tmp_path / "whole").examples) == 14
    archive.write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
    with pytest.raises(sumlab.InputError, match="incomplete archive"):
        fetch(REPOSITORY, tmp_path / "half", archive)
    assert not list(tmp_path.glob("*half*"))


def test_without_abstracts_gold_spans_still_point_at_their_sentences(mirror):
    def cited(abstract):
        root = mirror / "scisumm-corpus"
        papers = {
            e.document.id: e.document for e in read("clscisumm", root, abstract=abstract).examples
        }
        gold = [
            (papers[e.document.id], link)
            for e in read("clscisumm", root, test_gold=True, abstract=abstract).examples
            for link in e.links
        ]
        return [
            [d.sentences[k] for k in link.sentences if d.kinds[k] != "abstract"] for d, link in gold
        ]

    assert cited(False) == cited(True)
