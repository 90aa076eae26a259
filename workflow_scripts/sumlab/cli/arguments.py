"""The command line's arguments."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from pathlib import Path
from typing import Any, get_args

from sumlab import __version__
from sumlab.scoring import Scoring

CORPUS_HELP = "a table, a paper, a text or a folder of them; - reads standard input"
CORPUS_FIELDS = "id, text, summaries, split, title, query, sources, group"
RATING_FIELDS = "id, system, rater, summary, ratings, text, references, split, query, group"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("sumlab", description="Extractive and citation-based summarization.")
    parser.add_argument("--version", action="version", version=f"sumlab {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, description: str, reads_texts: bool = True) -> ArgumentParser:
        subparser = commands.add_parser(name, help=description, description=description)
        subparser.add_argument("--json", action="store_true", help="print one JSON value a line")
        if reads_texts:
            subparser.add_argument(
                "--language", help="an ISO 639-1 code or an English name; needed unless English"
            )
            subparser.add_argument(
                "--encoding", help="of all its text files, such as cp1252; by default, UTF-8"
            )
        return subparser

    commands.add_parser("run", help="run the packaged workflow here; takes Snakemake's arguments")

    rouge = command("rouge", "ROUGE of {id, candidate, references} records, or of aligned files")
    rouge.add_argument(
        "file", type=Path, help="JSON Lines, CSV, TSV or Parquet; - reads JSON from stdin"
    )
    rouge.add_argument(
        "gold", type=Path, nargs="*", metavar="REFERENCES", help="line-aligned with the file"
    )
    _add_metrics_option(rouge)
    _add_scoring_options(rouge)

    compare = command("compare", "a table of systems, with intervals and paired tests")
    compare.add_argument(
        "systems", type=Path, nargs="+", metavar="SYSTEM", help="the first is the baseline"
    )
    compare.add_argument("--gold", type=Path, nargs="+", required=True, metavar="REFERENCES")
    compare.add_argument("--latex", action="store_true", help="print a LaTeX table")
    compare.add_argument("--intervals", action="store_true", help="put intervals in that table too")
    compare.add_argument(
        "--by", metavar="COLUMN", help="also compare for each value of a column, or by length"
    )
    _add_metrics_option(compare)
    _add_scoring_options(compare)

    correlate = command("correlate", "how well metrics agree with people's ratings")
    correlate.add_argument(
        "judgments", type=Path, metavar="JUDGMENTS",
        help="a table with id, system, summary and a number for each criterion; or summeval, "
        "realsumm, qags-cnn, qags-xsum, summedits, wice or citation-integrity",
    )  # fmt: skip
    _add_metrics_option(correlate)
    _add_scoring_options(correlate)
    _add_column_option(correlate, RATING_FIELDS)
    correlate.add_argument(
        "--criteria", type=lambda text: text.split(","), default=[], help="by default, all"
    )
    correlate.add_argument("--level", choices=["summary", "system", "global"])
    correlate.add_argument(
        "--coefficient", choices=["pearson", "spearman", "kendall", "auc", "balanced-accuracy"],
        help="the last two are for ratings of two values",
    )  # fmt: skip
    correlate.add_argument("--by", metavar="COLUMN", help="also for each value of a column")
    correlate.add_argument("--resamples", type=_positive, default=1000)
    correlate.add_argument("--latex", action="store_true", help="print a LaTeX table")
    correlate.add_argument(
        "--html", type=Path, metavar="PAGE", help="write all tables, with scatter plots"
    )

    check = command("check", "the evidence in a source for each sentence of a summary")
    check.add_argument("source", type=Path, metavar="SOURCE", help="a paper or a text")
    check.add_argument(
        "summary", type=Path, metavar="SUMMARY", help="a text; - reads standard input"
    )
    check.add_argument("--metric", choices=["support", "entailment"], default="support")
    check.add_argument(
        "--model", dest="checker", metavar="MODEL",
        help="for entailment: another model, by its name on the hub or as a folder",
    )  # fmt: skip
    check.add_argument(
        "--clean", action=BooleanOptionalAction, default=True,
        help=Scoring.model_fields["clean"].description,
    )  # fmt: skip
    check.add_argument("--html", type=Path, metavar="PAGE", help="write the two side by side")

    citations = command("citations", "check a manuscript's citations against the cited papers")
    citations.add_argument("manuscript", type=Path, metavar="MANUSCRIPT", help="LaTeX, or a paper")
    citations.add_argument(
        "papers", type=Path, nargs="+", metavar="FOLDER", help="holds the cited papers; or is one"
    )
    citations.add_argument(
        "--metric", choices=["support", "entailment"],
        help="entailment adds a model, and downloads it; by default, it is used if it is at hand",
    )  # fmt: skip
    citations.add_argument("--html", type=Path, metavar="PAGE", help="write them as a page")

    score = command("score", "score a CL-SciSumm submission", reads_texts=False)
    score.add_argument("run", type=Path, metavar="RUN_DIR", help="holds Task1/, Task2/ or both")
    score.add_argument("--gold", type=Path, required=True, help="a folder like Test-Set-2018-Gold")
    score.add_argument(
        "--profile", choices=["official", "corrected"],
        help="official by default; a run that lacks a paper must name one",
    )  # fmt: skip
    score.add_argument("--stopwords", type=Path, help="by default, found above the gold folder")

    topline = command("topline", "the best extracts that a corpus's references allow")
    topline.add_argument("file", type=Path, help=CORPUS_HELP)
    topline.add_argument("--words", type=_positive)
    topline.add_argument("--sentences", type=_positive)
    topline.add_argument("--metric", choices=["rouge1", "rouge2"], default="rouge1")
    topline.add_argument("--measure", choices=["f1", "recall"], default="f1")
    _add_scoring_options(topline, "average", "sentence_breaks", "max_words", "clean")
    topline.add_argument("--max-optima", type=_positive, default=100, help="ties to list (100)")
    topline.add_argument("--seconds", type=_positive, default=60, help="for each document (60)")

    summarize = command("summarize", "summarize documents")
    summarize.add_argument(
        "files", type=Path, nargs="*", metavar="FILE",
        help=f"{CORPUS_HELP}. Several are summarized together",
    )  # fmt: skip
    summarize.add_argument("--query", metavar="TEXT", help="what the summary must answer")
    summarize.add_argument("--words", type=_positive, help="100, or the study's budget")
    summarize.add_argument("--sentences", type=_positive, help="alone, it lifts the word budget")
    summarize.add_argument(
        "--structured", action="store_true",
        help="a paper's problem, approach and outcome; the default for one English paper",
    )  # fmt: skip
    summarize.add_argument(
        "--method", help="a method (lexrank), a Python file, or a study's system (sumlab)"
    )
    summarize.add_argument(
        "--model", type=Path, metavar="STUDY", help="pretrained, or a folder such as results/aclsum"
    )
    summarize.add_argument("--equation", help="a formula in i and n, for the genetic summarizer")

    read = command("read", "print a paper's sentences, or a corpus's counts, as sumlab reads them")
    read.add_argument("file", type=Path, help=CORPUS_HELP)
    for subparser in (rouge, compare, topline, summarize, read):
        has_outputs = subparser in (rouge, compare)
        _add_column_option(subparser, CORPUS_FIELDS + ", output" * has_outputs)
        subparser.add_argument(
            "--summary-lists", choices=["references", "sentences"],
            help="whether a list of texts holds several references, or the sentences of one",
        )  # fmt: skip

    verify = command("verify", "compute a bundle's paper table again", reads_texts=False)
    verify.add_argument("bundle", type=Path, metavar="BUNDLE", help="a study's bundle.zip")
    verify.add_argument(
        "--corpus", action="append", default=[], metavar="NAME=PATH",
        help="a corpus whose texts the bundle may not hold",
    )  # fmt: skip
    verify.add_argument("--format", help="the Python file that reads that corpus, if it needs one")

    link = command("link", "the cited sentences, facets and summary of one paper")
    link.add_argument("paper", type=Path, help="PDF, TEI, JATS, S2ORC, HTML, Markdown or text")
    link.add_argument(
        "citing", type=Path, nargs="+", metavar="CITING",
        help="papers that cite it, or a folder of them; or its citances, as text with one a line, "
        "CSV or JSON Lines",
    )  # fmt: skip
    link.add_argument(
        "--model",
        type=Path,
        metavar="STUDY",
        help="pretrained, or a folder such as results/clscisumm",
    )
    link.add_argument("--system", default="sumlab", help="the study's system (sumlab)")
    link.add_argument(
        "--metric", choices=["support", "entailment"], default="support",
        help="what the verdicts rest on; entailment adds a model",
    )  # fmt: skip
    link.add_argument("--words", type=_positive, default=250, help="the summary's budget (250)")
    link.add_argument("--html", type=Path, metavar="FILE", help="write the paper, highlighted")
    return parser


def _add_column_option(parser: ArgumentParser, fields: str) -> None:
    parser.add_argument(
        "--column", action="append", default=[], type=_column, metavar="FIELD=NAME",
        help=f"your column for a field ({fields}): a name, a pattern, a number, or a path such as "
        "reply.0.text; repeat it for several",
    )  # fmt: skip


def _add_scoring_options(parser: ArgumentParser, *left_out: str) -> None:
    """A flag for each field of `Scoring`. One that is not given leaves the field's default."""
    kinds: dict[str, dict[str, Any]] = {
        "stem": {"action": BooleanOptionalAction},
        "clean": {"action": BooleanOptionalAction},
        "stopwords": {"type": Path, "metavar": "FILE"},
        "exceptions": {"type": Path, "metavar": "FOLDER"},
        "max_words": {"type": _positive, "metavar": "N"},
    }
    group = parser.add_argument_group("rules of scoring")
    for name, field in Scoring.model_fields.items():
        if name not in ("language", *left_out):  # every command has --language
            kind = kinds.get(name) or {"choices": _choices(field.annotation)}
            default = "" if field.default is None else f" (default: {field.default})"
            flag = f"--{name.replace('_', '-')}"
            group.add_argument(flag, help=f"{field.description}{default}", **kind)


def _choices(annotation: Any) -> list[str]:
    parts = get_args(annotation)
    return [c for part in parts for c in ([part] if isinstance(part, str) else _choices(part))]


def _add_metrics_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--metrics", type=_metrics,
        help="such as rouge3,rougeS*,chrf,my_metric.py; the default is ROUGE-1, -2, -L and -SU4",
    )  # fmt: skip


def _metrics(text: str) -> list[Any]:
    """An entry with parameters is written as in a config: {metric: judge, model: NAME}."""
    if "{" not in text:
        return [name.strip() for name in text.split(",")]
    import yaml

    try:
        return yaml.safe_load(f"[{text}]")
    except yaml.YAMLError:
        raise ArgumentTypeError(f"expected names, or maps in YAML, not '{text}'") from None


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 100_000:
        raise ArgumentTypeError(f"expected a whole number from 1 to 100,000, not '{text}'")
    return int(text)


def _column(text: str) -> tuple[str, str]:
    field, _, name = text.partition("=")
    if not field or not name:
        raise ArgumentTypeError(f"expected a field and its name, such as text=body, not '{text}'")
    return field, name
