"""The `sumlab` command. Each subcommand's module is imported only when it runs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from sumlab.cli.warning_lines import each_warning_once
from sumlab.core.errors import InputError


def main(argv: Sequence[str] | None = None) -> None:
    argv = list(sys.argv[1:] if argv is None else argv)
    if argv[:1] == ["run"]:
        import_module("sumlab.cli.run").main(argv[1:])
    # At Python's 700, looking for cycles is a fifth of a large input's time.
    gc.set_threshold(50_000)
    # Not before `run`, which would wait for the libraries behind the options' defaults.
    arguments = import_module("sumlab.cli.arguments").build_parser().parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # the locale's may lack a document's letters
    try:
        with each_warning_once():
            import_module(f"sumlab.cli.{arguments.command}").main(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"sumlab {arguments.command}: {error}", file=sys.stderr)
        sys.exit(2)
