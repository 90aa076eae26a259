"""Small generated corpora. A citance shares rare words with the sentence that it cites."""

import csv
import json
import random
import re

from sumlab.clscisumm.submissions import COLUMNS
from sumlab.clscisumm.task_files import STOP_LIST
from sumlab.core.plugins.registry import plugin_class
from sumlab.core.tallies import SystemRun
from sumlab.corpora.preparing.read import read_corpus, read_test_gold
from sumlab.corpora.summedits import DOMAINS
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import Evaluator, compare
from sumlab.evaluation.metric_specs import load_metrics, metrics_named
from sumlab.methods.running.families import declaration_of, outputs_of
from sumlab.scoring import Scoring
from sumlab.workflow.loading import load_studies

NOUNS = [
    "parser",
    "grammar",
    "lexicon",
    "corpus",
    "tagger",
    "treebank",
    "decoder",
    "lattice",
    "kernel",
    "feature",
    "sentence",
    "phrase",
    "alignment",
    "translation",
    "discourse",
    "pronoun",
    "morpheme",
    "syllable",
    "dialogue",
    "question",
    "answer",
    "summary",
    "document",
    "topic",
    "cluster",
    "vector",
    "matrix",
    "network",
    "entropy",
    "gradient",
    "margin",
    "sample",
    "rule",
    "chart",
    "forest",
    "tree",
    "graph",
    "edge",
    "label",
    "token",
    "segment",
    "boundary",
    "speaker",
    "accent",
    "dictionary",
    "thesaurus",
    "concept",
    "relation",
    "event",
    "entity",
]
OPENINGS = {
    "Method": "We use the",
    "Result": "Results show better",
    "Aim": "Our goal is a",
}


def sentences(rng, count):
    return [
        f"{rng.choice(list(OPENINGS.values()))} {' '.join(rng.sample(NOUNS, rng.randint(4, 8)))}."
        for _ in range(count)
    ]


def records(count, seed=0):
    """Summaries lean on the first sentences, so that position matters."""
    rng = random.Random(seed)
    for number in range(count):
        own = sentences(rng, rng.randint(8, 14))
        yield {
            "id": f"d{number:04}",
            "sentences": own,
            "summaries": [f"{own[0]} {rng.choice(own[1:5])}"],
        }


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def write_task1(path, rows, columns=COLUMNS):
    """Each row is (number, paper, citing, citance, offsets, cited text, facets)."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for number, paper, citing, citance, *answer in rows:
            writer.writerow(
                [number, paper, citing, 0, "Doe, 2001", 0, citance, citance, *answer][
                    : len(columns)
                ]
            )


def write_scisumm(root):
    rng = random.Random(1)
    write(root / STOP_LIST, "the\na\nis\nwe\nour\n")
    for number in range(6):
        name = f"T00-100{number}"
        topic = root / "data/Training-Set-2018" / name
        own, citances = _topic(topic, rng)
        _annotations(topic, citances)
        write(topic / f"Citance_XML/C{number}.xml", _xml(sentences(rng, 30)))
        write(topic / f"summary/{name}.human.txt", " ".join(own[1:4]))
        write(topic / f"summary/{name}.community.txt", "\n".join(row[5] for row in citances))
    for number in range(3):
        name, gold = f"E00-100{number}", root / "data/Test-Set-2018-Gold"
        topic = root / "data/Test-Set-2018" / name
        own, citances = _topic(topic, rng)
        write_task1(topic / f"annotation/{name}.csv", [(*row[:4], "", "", "") for row in citances])
        for annotator, rows in (("a", citances), ("b", citances[1:])):
            write_task1(gold / f"Task1/{name}_{annotator}.csv", rows)
            write(gold / f"Task2/{name}_{annotator}.human.txt", " ".join(own[1:4]))
            write(gold / f"Task2/{name}_{annotator}.community", "\n".join(row[5] for row in rows))
    for number in range(5):
        name, year = f"S00-100{number}", root / "data/Training-Set-2019"
        topic = year / "Task1/From-ScisummNet-2019" / name
        own, citances = _topic(topic, rng)
        _annotations(topic, [(*row[:6], "NA") for row in citances])
        write(
            year / f"Task2/From-ScisummNet-2019/{name}/summary/{name}.scisummnet_human.txt",
            "\n".join(own[:4]),
        )


def _topic(folder, rng):
    own = sentences(rng, 24)
    write(folder / f"Reference_XML/{folder.name}.xml", _xml(own))
    citances = []
    for number, sid in enumerate(rng.sample(range(1, 24), 8), 1):
        facet = next(name for name, opening in OPENINGS.items() if own[sid].startswith(opening))
        text = f"Doe (2001) studied {' '.join(own[sid].split()[-4:])}"
        cited = f'<S sid="{sid}">{own[sid]}</S>'
        citances.append(
            (number, folder.name, f"C{number}", text, f"'{sid}'", cited, f"{facet}_Citation")
        )
    return own, citances


def _annotations(topic, citances):
    lines = [
        f"Citance Number: {number} | Reference Article: {paper}.xml | Citing Article: {citing}.xml | "
        f'Citation Marker: Doe, 2001 | Citation Text: <S sid ="1" ssid = "1">{text}</S> | '
        f"Reference Offset: [{offsets}] | Reference Text: {cited} | Discourse Facet: {facet} |"
        for number, paper, citing, text, offsets, cited, facet in citances
    ]
    write(topic / f"annotation/{topic.name}.ann.txt", "\n\n".join(lines))


def _xml(own):
    marked = [f'<S sid ="{sid}">{text}</S>' for sid, text in enumerate(own)]
    return (
        f"<PAPER>{marked[0]}<ABSTRACT>{''.join(marked[1:4])}</ABSTRACT>"
        f'<SECTION title="Introduction">{"".join(marked[4:12])}</SECTION>'
        f'<SECTION title="Results">{"".join(marked[12:])}</SECTION></PAPER>'
    )


def read(format, path=None, test_gold=False, **settings):
    """A corpus's contents, as a study reads them."""
    settings = {
        "format": format,
        "path": path,
        "limit": None,
        "columns": {},
        "abstract": True,
    } | settings
    reader = read_test_gold if test_gold else read_corpus
    contents = reader(plugin_class("corpora", format)(), settings)
    contents.examples = list(contents.examples)
    return contents


def damaged(data, rng, count):
    """Copies with a part cut, repeated or replaced."""
    for _ in range(count):
        start = rng.randrange(len(data))
        end = rng.choice([len(data), start + rng.randrange(12)])
        filler = rng.choice(
            [b"", b"<", b"&", b'"', b"\n", b"\0", b"[", b"\xff", data[start:end] * 2]
        )
        yield data[:start] + filler + data[end:]


def pdf(pages, rotate=0):
    """A PDF in Helvetica. Each page is a list of (size, line), or of (size, line, x, y).

    In a line, ^{...} is raised, _{...} lowered and *{...} bold."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in pages:
        shown = "".join(
            _pdf_line(size, line, *(at or (50, 760 - 20 * k)))
            for k, (size, line, *at) in enumerate(page)
        )
        objects.append(f"<</Length {len(shown)}>>stream\n{shown}endstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Rotate {rotate}/Resources<</Font<</F 3 0 R/B<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>>>>>/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def _pdf_line(size, line, x, y):
    styles = {
        "^": f"/F {0.7 * size} Tf 4 Ts",
        "_": f"/F {0.7 * size} Tf -2 Ts",
        "*": f"/B {size} Tf",
    }
    plain = f"/F {size} Tf 0 Ts"
    line = re.sub(r"([_^*])\{(.*?)\}", lambda m: f") Tj {styles[m[1]]} ({m[2]}) Tj {plain} (", line)
    return f"BT {plain} {x} {y} Td ({line}) Tj ET\n"


def output(method, document, context):
    """What the runner makes of a method's answer."""
    return outputs_of(method, declaration_of(method), [document], context)[0]


def study(overlay):
    return load_studies(overlay)[0]


def evaluator(metric, **scoring):
    return Evaluator(metrics_named([metric]), Scoring(language="en", **scoring))


def tallies(entry, summaries, examples, system="s"):
    """A metric's counts, with the evaluator that made them."""
    evaluator = Evaluator(load_metrics([entry], "metrics"), Scoring())
    source = SystemRun("summarization", "test", "document", system)
    return evaluator, list(evaluator.count(source, summaries, examples))


def scores(entry, summaries, examples):
    evaluator, counted = tallies(entry, summaries, examples)
    comparison = compare(evaluator.collect(counted), Design({}, resamples=10))
    return {row["metric"]: row["value"] for row in comparison.scores}


def write_wice(folder):
    """Three claims in each split, in WiCE's layout."""
    page = ["Menu", " ", "The dam broke.", "Crews came.", "Crews came fast."]
    claims = [
        ("The dam broke, and crews came.", "supported", [[2, 3], [2, 4]]),
        ("The dam broke in a storm.", "partially_supported", [[2]]),
        ("Otters sing.", "not_supported", [[]]),
    ]
    for split in ("dev", "test"):
        rows = [
            {"claim": claim, "label": label, "supporting_sentences": spans, "evidence": page}
            | {"meta": {"id": f"{split}{number}"}}
            for number, (claim, label, spans) in enumerate(claims)
        ]
        write_jsonl(write(folder / f"data/entailment_retrieval/claim/{split}.jsonl", ""), rows)
    return folder


def write_citation_integrity(folder):
    """Three citances in each split, and one whose paper has no text."""
    claims = [
        ("Dams break (Li et al., <|cit|>), and rain falls [<|other_cit|>].", "SUPPORT", ["A b."]),
        ("Dams hold.<|multi_cit|>", "REFUTE", ["Dams break."]),
        ("Otters sing [<|cit|>].", None, ["Dams break."]),
        ("Nobody knows [<|cit|>].", None, []),
    ]
    texts = []
    for paper, split in enumerate(("train", "dev", "test"), 1):
        rows = []
        for number, (claim, label, sentences) in enumerate(claims):
            cited = 1000 * paper + number
            evidence = {cited: [{"sentences": [0], "label": label}]} if label else {}
            rows += [{"id": number, "claim": claim, "evidence": evidence, "cited_doc_ids": [cited]}]
            texts += [{"doc_id": cited, "title": "", "abstract": sentences}]
        write_jsonl(write(folder / f"data/citint/claims_{split}.jsonl", ""), rows)
    write_jsonl(folder / "data/citint/corpus.jsonl", texts)
    return folder


def write_summedits(folder):
    """In each domain and split, three documents with a true and a false summary each."""
    for domain in DOMAINS:
        rows = [
            {"id": "x", "doc": f"The {domain} dam cost {cost} euros. Nobody paid {split}."}
            | {"summary": f"The dam cost {said} euros.", "label": int(said == cost), "split": split}
            for split in ("evaluation", "test")
            for cost in (11, 12, 13)
            for said in (cost, 99)
        ]
        write(folder / f"data/summedits/summedits_{domain}.json", json.dumps(rows))
    return folder
