"""`make bench`: each ratio of a peer's time to ours, on one core, in one run.

Each side first runs once on one item, so that imports and compilation do not count.
"""

import gc
import io
import json
import logging
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from tabulate import tabulate

import sumlab
from benchmarks import plain
from benchmarks.metrics import metric_races
from benchmarks.papers import long_papers
from benchmarks.splitting import boundary_f1, gum_paragraphs
from sumlab import cli, read_corpus
from sumlab.core.budget import Budget
from sumlab.core.compiling import always_compile
from sumlab.core.documents import Case, Document, Example
from sumlab.methods.position import genetic
from sumlab.methods.topline.exact import ToplineFinder
from sumlab.statistics.formulas import precision_recall_f1
from sumlab.text.language import language, words
from sumlab.text.njust_similarities import nine_similarities
from sumlab.text.rouge import Rouge
from sumlab.text.sentences import split_sentences
from sumlab.text.tokens import Tokenizer
from sumlab.text.word_vectors import WordVectors

PAIRS = 15_000
# The work that rouge-score does. By default, the command also detects sentences and adds ROUGE-SU4.
OPTIONS = ["--stem", "--sentence-breaks", "lines", "--metrics", "rouge1,rouge2,rougeL"]
Work = Callable[[Sequence[Any]], Any]
Race = tuple[str, str, Sequence[Any], Work, Work, bool]  # the last: must both give the same values?


def stems(texts: Sequence[str]) -> list[list[Any]]:
    tokens = Tokenizer(stem=True).encode(texts)
    return [tokens.ids[start:end].tolist() for start, end in pairwise(tokens.starts)]


def lengths(example: Example) -> list[int]:
    return [len(sentence.split()) for sentence in example.document.sentences]


def lexrank_race(papers: list[Example]) -> Race:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer

    peer, splitter = LexRankSummarizer(Stemmer("english")), SimpleNamespace(to_words=words)
    peer.stop_words = language("en").stopwords

    def theirs(documents: Sequence[Document]) -> None:
        for document in documents:
            peer(
                ObjectDocumentModel(
                    [Paragraph([Sentence(s, splitter) for s in document.sentences])]
                ),
                10,
            )

    documents = [example.document for example in papers[:40]]
    return (
        "LexRank",
        "sumy",
        documents,
        lambda some: sumlab.summarize(some, words=250),
        theirs,
        False,
    )


def rouge_races(papers: list[Example]) -> Iterator[Race]:
    import rouge_score_rs
    from rouge_score.rouge_scorer import RougeScorer

    rouge, metrics = (
        Rouge(Tokenizer(stem=True), metrics=("rouge1", "rouge2", "rougeL")),
        ["rouge1", "rouge2", "rougeLsum"],
    )
    cases = [
        Case(e.document.id, e.document.text(e.document.abstract), e.summaries()) for e in papers
    ]
    cases = [case for case in cases if case.candidate]
    for name, kind in (
        ("rouge-score", RougeScorer),
        ("rouge-score-rs", rouge_score_rs.RougeScorer),
    ):

        def theirs(own: Sequence[Case], kind: Any = kind) -> None:
            scorer = kind(metrics, use_stemmer=True)
            sides = [case.references[0] for case in own], [case.candidate for case in own]
            if hasattr(scorer, "score_batch"):
                scorer.score_batch(*sides)
            else:
                list(map(scorer.score, *sides))

        yield (
            "ROUGE-1/2/L, stemmed",
            name,
            cases,
            lambda own: precision_recall_f1(rouge.counts(own)),
            theirs,
            False,
        )


def unstemmed_rouge_race(papers: list[Example]) -> Race:
    """rouge-rust takes a text as one sentence, so both get it on one line."""
    import fast_rouge

    rouge = Rouge(metrics=("rouge1", "rouge2", "rougeL"))
    texts = ((e.document.text(e.document.abstract), e.summaries()[0]) for e in papers)
    cases = [Case("", a.replace("\n", " "), [b.replace("\n", " ")]) for a, b in texts if a]

    def ours(own: Sequence[Case]) -> Any:
        return precision_recall_f1(rouge.counts(own))[..., 2].T

    def theirs(own: Sequence[Case]) -> Any:
        sides = [case.references[0] for case in own], [case.candidate for case in own]
        found = fast_rouge.score_batch_flat(*sides)
        return [found.rouge1_fmeasure, found.rouge2_fmeasure, found.rougeL_fmeasure]

    return "ROUGE-1/2/L, unstemmed", "rouge-rust", cases, ours, theirs, True


def bm25_race(papers: list[Example]) -> Race:
    """From raw text to each citance's best sentences, with the same stemmer and stop words."""
    import bm25s
    from Stemmer import Stemmer

    logging.getLogger("bm25s").setLevel(logging.WARNING)
    stopwords, stemmer = sorted(language("en").stopwords), Stemmer("english")
    tokenize = partial(bm25s.tokenize, stopwords=stopwords, stemmer=stemmer, show_progress=False)

    def theirs(document: Document) -> Any:
        index = bm25s.BM25(k1=1.2, b=0.75)
        index.index(tokenize(document.sentences), show_progress=False)
        queries = tokenize([query.text for query in document.queries])
        return index.retrieve(queries, k=2, show_progress=False)

    documents = [e.document for e in papers[40:80] if e.document.queries]
    return "BM25 links", "bm25s", documents, on_each(sumlab.link), on_each(theirs), False


def command_race(papers: list[Example], folder: Path) -> Race:
    """From a file to the printed means. The command also checks its input, and adds intervals."""
    from rouge_score.rouge_scorer import RougeScorer

    citances = [[query.text for query in paper.document.queries] for paper in papers]
    rng, files = random.Random(1), [folder / "one.jsonl", folder / "all.jsonl"]
    lines = []
    for paper, texts in islice(cycle(zip(papers, citances, strict=True)), PAIRS):
        candidate = "\n".join(rng.choices(paper.document.sentences, k=3))
        reference = "\n".join(rng.choices(texts or paper.summaries(), k=2))
        lines.append(json.dumps({"candidate": candidate, "reference": reference}))
    files[0].write_text(lines[0])
    files[1].write_text("\n".join(lines))

    def ours(some: Sequence[str]) -> None:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            cli.main(["rouge", str(files[len(some) > 1]), *OPTIONS])

    def theirs(some: Sequence[str]) -> None:
        scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
        for record in map(json.loads, some):
            scorer.score(record["reference"], record["candidate"])

    return "sumlab rouge", "rouge-score", lines, ours, theirs, False


def topline_race(corpus: str, examples: list[Example], budget: int) -> Race:
    finder = ToplineFinder(budget, "rouge1", "recall", Tokenizer(stem=True), max_optima=0)

    def ours(own: Sequence[Example]) -> list[float]:
        return [finder.find(e.document.sentences, e.summaries()).score for e in own]

    def theirs(own: Sequence[Example]) -> list[float]:
        tokens = (stems([*e.document.sentences, *e.summaries()]) for e in own)
        return [
            plain.recall_topline(t[:-1], lengths(e), t[-1], budget)
            for t, e in zip(tokens, own, strict=True)
        ]

    return f"ROUGE-1 recall topline, {corpus}", "scipy milp", examples, ours, theirs, True


def genetic_race(papers: list[Example]) -> Race:
    """Both start from tokens, and have the same population and generations."""
    items = []
    for example in papers[:10]:
        sentences = example.document.sentences
        weights = np.arange(1, len(sentences) + 1) ** -0.5
        landscape = genetic.build_landscape(
            sentences, weights, 1, Budget(150), False, Tokenizer(stem=True)
        )
        peer = plain.Genetic(stems(sentences), lengths(example), weights.tolist(), 150)
        items.append((landscape, peer, genetic.search_size(len(sentences))))
    return (
        "Genetic algorithm",
        "plain Python",
        items,
        lambda own: [genetic.evolve(landscape, *size, 1) for landscape, _, size in own],
        lambda own: [peer.evolve(*size, 1) for _, peer, size in own],
        False,
    )


def similarity_race(papers: list[Example]) -> Race:
    documents = [example.document for example in papers[:6]]
    items = [
        ([words(q.text) for q in d.queries], [*map(words, d.sentences)])
        for d in documents
        if d.queries
    ]
    vocabulary = sorted({word for item in items for side in item for text in side for word in text})
    rng = np.random.default_rng(1)
    tables = [
        WordVectors(
            {"words": vocabulary, "vectors": rng.random((len(vocabulary), 200), np.float32)}
        )
        for _ in "ab"
    ]

    def ours(own: Sequence[Any]) -> Any:
        found = (
            nine_similarities(queries, sentences, *tables).values() for queries, sentences in own
        )
        return np.vstack([np.stack([*columns], -1).reshape(-1, 9) for columns in found])

    def theirs(own: Sequence[Any]) -> Any:
        return [
            plain.nine_similarities(q, s, *tables)
            for queries, sentences in own
            for q in queries
            for s in sentences
        ]

    return "NJUST's nine features", "pair by pair", items, ours, theirs, True


def splitting_races() -> Iterator[Race]:
    """GUM is in the folder that SUMLAB_SHARED names."""
    import pysbd
    import sakurs
    import sentencex

    folder = Path(os.environ.get("SUMLAB_SHARED", ""), "data/gum")
    if not folder.is_dir():
        return
    paragraphs = gum_paragraphs(folder)
    texts, our_f1 = list(map(" ".join, paragraphs)), boundary_f1(paragraphs, split_sentences)
    peers = {
        "pySBD": pysbd.Segmenter("en").segment,
        "sakurs": sakurs.load("en", threads=1).split,
        "sentencex, without our corrections": partial(sentencex.segment, "en"),
    }
    for name, split in peers.items():
        work = f"sentence splitting, F1 {our_f1:.3f} against {boundary_f1(paragraphs, split):.3f}"
        yield work, name, texts, on_each(split_sentences), on_each(split), False


def on_each(function: Callable[[Any], Any]) -> Work:
    return lambda items: list(map(function, items))


def timed(work: Work, items: Sequence[Any]) -> tuple[float, Any]:
    work(items[:1])
    items = items[1:] or items  # a metric may remember what it has scored
    gc.freeze()  # or whoever triggers a collection pays for scanning the whole loaded corpus
    start = time.process_time()
    result = work(items)
    return time.process_time() - start, result


def main(folder: Path) -> None:
    always_compile()  # or the one item would be too little to compile for
    corpus, papers = long_papers()
    races = [
        lexrank_race(papers),
        *rouge_races(papers),
        unstemmed_rouge_race(papers),
        command_race(papers, folder),
        bm25_race(papers),
        similarity_race(papers),
        topline_race("ACLSum", read_corpus(limit=40), 75),
        topline_race(corpus, papers[:40], 150),
        genetic_race(papers),
        *splitting_races(),
        *metric_races(),
    ]
    rows = []
    for work, peer, items, ours, theirs, same_values in races:
        (our_time, our_values), (their_time, their_values) = (
            timed(ours, items),
            timed(theirs, items),
        )
        if same_values:
            np.testing.assert_allclose(our_values, their_values, rtol=1e-4, atol=1e-5, err_msg=work)
        rows.append(
            [work, peer, max(len(items) - 1, 1), our_time, their_time, their_time / our_time]
        )
    print(f"Long papers: {corpus}")
    headers = ["work", "peer", "documents", "our CPU s", "peer's CPU s", "ratio"]
    print(tabulate(rows, headers, floatfmt=["", "", "", ".3f", ".3f", ".1f"]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
