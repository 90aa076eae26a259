"""ROUGE once more, by Google's rouge-score package, which shares no code with our scorer."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from sumlab.bundle.setup import Setup
from sumlab.core.counts import Row
from sumlab.core.documents import Example
from sumlab.evaluation.evaluator import TASK

Runs = Mapping[tuple[str, int], Mapping[str, str]]  # by system and seed, and by id
# The package lowers these two to an i and a k, where ROUGE-1.5.5 sees no letter.
LOWERED_TO_ASCII = {"\u0130", "\u212a"}


def package_rows(setup: Setup, runs: Runs, examples: Sequence[Example]) -> Iterator[Row]:
    """The F1 scores that the package can give, as rows of the scores table."""
    from rouge_score.rouge_scorer import RougeScorer

    scorers = {}
    has_its_rule = setup.scoring.references != "mean"
    if has_its_rule and any(entry.reference == "rouge-score" for entry in setup.metrics):
        scorers["rouge-score"] = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    if _has_the_studys_settings(setup, runs, examples):
        scorers["corrected"] = RougeScorer(["rouge1", "rouge2"])
    line_break = " " if setup.scoring.sentence_breaks == "none" else "\n"
    scored = [example for example in examples if example.summaries("human")]
    values: dict[tuple[str, str, str], list[float]] = {}
    for profile, scorer in scorers.items():
        for (system, _), summaries in runs.items():
            for example in scored:
                texts = [summaries.get(example.document.id, ""), *example.summaries("human")]
                summary, *references = (text.replace("\n", line_break) for text in texts)
                for kind, score in scorer.score_multi(references, summary).items():
                    values.setdefault((profile, system, kind), []).append(score.fmeasure)
    for (profile, system, kind), found in values.items():
        yield {
            "task": TASK,
            "split": setup.split,
            "protocol": setup.protocols[system],
            "reference": "human",
            "profile": profile,
            "system": system,
            "metric": f"{kind}_f1",
            "value": fmean(found),
        }


def _has_the_studys_settings(setup: Setup, runs: Runs, examples: Sequence[Example]) -> bool:
    """The package's stemmer is not ROUGE-1.5.5's, so only unstemmed figures can agree."""
    tokenizer = setup.scoring.build_tokenizer()
    references = [example.summaries("human") for example in examples]
    texts = [
        text for each in [*references, *(run.values() for run in runs.values())] for text in each
    ]
    return (
        tokenizer.kind == "perl"
        and not (tokenizer.stem or tokenizer.max_words or tokenizer.stopwords)
        and setup.scoring.average == "documents"
        and (setup.scoring.references == "best-f1" or all(len(each) < 2 for each in references))
        and all(map(LOWERED_TO_ASCII.isdisjoint, texts))
    )
