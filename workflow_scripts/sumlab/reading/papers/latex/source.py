"""A manuscript's source in one piece: with its \\input files, and its own commands written out."""

import re
from pathlib import Path

import regex

from sumlab.core.errors import InputError
from sumlab.reading.files import read_text

LONGEST_SOURCE = 5_000_000  # in characters; files or commands that use each other have no end
_DEEPEST_COMMAND = 6
GROUP = r"(?P<group>\{(?:[^{}\\]++|\\.|(?&group))*+\})"
_UNSEEN = re.compile(
    r"(?s:\\begin\{(comment|verbatim|lstlisting|minted)\}.*?\\end\{\1\})"
    r"|(?s:(?<!\\newif)\\iffalse\b.*?\\(?:else|fi)\b)"
    r"|(?P<kept>\\(?:url|href)\{[^{}]*\}|\\verb(?P<bar>[^\w\s]).*?(?P=bar)|\\[\\%])"
    r"|%.*(?:\n[ \t]*(?![ \t\n]))?"
)
_INPUT = re.compile(
    r"\\(?:input|include|subfile)\s*\{(?P<name>[^{}]+)\}|\\input +(?P<bare>[\w./-]+)"
    r"|\\(?:sub)?import\*?\{(?P<folder>[^{}]*)\}\{(?P<file>[^{}]+)\}"
)
_DEFINITION = regex.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\(?P<name>[A-Za-z]+)"
    rf"\s*\}}?\s*(?:\[(?P<count>\d)\])?\s*(?:\[(?P<default>[^\]]*)\])?\s*{GROUP}"
    r"|\\def\s*\\(?P<name>[A-Za-z]+)(?:#(?P<count>\d))*\s*(?P<body>(?&group))",
    regex.DOTALL,
)
# The reader needs these as they are, however a manuscript restyles them.
_KEPT_COMMANDS = re.compile(r"\w*section|paragraph|chapter|title|caption|bib\w+|cite[pt]?|newcite")
_DOCUMENT = re.compile(r"\\begin\s*\{document\}(.*?)(?:\\end\s*\{document\}|\Z)", re.DOTALL)


class Folder:
    """The only place that a manuscript may read from, since it may come from anybody."""

    def __init__(self, manuscript: Path, encoding: str | None) -> None:
        self.manuscript, self.problems = manuscript, list[str]()
        self._root, self._encoding = manuscript.parent.resolve(), encoding
        self._size = 0

    def read(self, name: str, suffix: str, is_needed: bool = True) -> str:
        file = self._find(name, suffix, is_needed)
        return self._text(file) if file else ""

    def with_inputs(self, source: str, within: tuple[Path, ...] = ()) -> str:
        def included(command: re.Match[str]) -> str:
            name = command["name"] or command["bare"] or f"{command['folder']}/{command['file']}"
            if "#" in name or not (file := self._find(name.strip(), ".tex", True)):
                return ""
            if file in (*within, self.manuscript.resolve()):
                self.problems.append(f"'{name}' includes itself, and is read once")
                return ""
            return body_of(self.with_inputs(self._text(file), (*within, file))) + "\n"

        self._size += len(source) + 1_000
        _check_size(self._size, self.manuscript)
        return _INPUT.sub(included, _UNSEEN.sub(_what_is_seen, source))

    def _find(self, name: str, suffix: str, is_needed: bool) -> Path | None:
        problem = f"'{name}' is missing"
        for each in (name + suffix, name):
            try:
                file = (self._root / each).resolve()
                if not file.is_relative_to(self._root):
                    problem = f"'{name}' lies outside the manuscript's folder, and is not read"
                elif file.is_file():
                    return file
            except (OSError, RuntimeError):  # a name that is too long, or links in a circle
                continue
        self.problems += [problem] if is_needed else []
        return None

    def _text(self, file: Path) -> str:
        try:
            return read_text(file, self._encoding)
        except InputError as error:
            self.problems.append(str(error))
            return ""


def _what_is_seen(found: re.Match[str]) -> str:
    """In an address, a % starts no comment."""
    return re.sub(r"(?<!\\)%", r"\\%", found["kept"] or "")


def body_of(source: str) -> str:
    document = _DOCUMENT.search(source)
    return document[1] if document else source


def with_commands_written_out(source: str, manuscript: Path) -> str:
    """A manuscript may name its system, or cite, through a command of its own."""
    defined = {
        found["name"]: found
        for found in _DEFINITION.finditer(source)
        if not _KEPT_COMMANDS.fullmatch(found["name"])
    }
    source = _DEFINITION.sub("", source)
    for _ in range(_DEEPEST_COMMAND):
        used = dict.fromkeys(re.findall(r"\\([A-Za-z]+)", source))
        for name in filter(defined.__contains__, used):
            source = _written_out(source, defined[name], manuscript)
    return source


def _written_out(source: str, definition: regex.Match, manuscript: Path) -> str:
    body, default = (definition["body"] or definition["group"])[1:-1], definition["default"]
    count = max(int(definition["count"] or 0) - (default is not None), 0)
    option = r"(?:\[(?P<option>[^\]]*)\])?" if default is not None else ""
    arguments = rf"(?:\s*(?P<argument>(?&group))){{{count}}}" if count else ""
    use = rf"(?(DEFINE){GROUP})(?<!\\)\\{definition['name']}(?![A-Za-z]){option}{arguments}"
    size = len(source)

    def filled(found: regex.Match) -> str:
        nonlocal size
        values = [found["option"] or default] if option else []
        values += [each[1:-1] for each in found.captures("argument")] if count else []
        size += len(body) + body.count("#") * len(found[0])
        _check_size(size, manuscript)
        return re.sub(r"#([1-9])", lambda n: "".join(values[int(n[1]) - 1 : int(n[1])]), body)

    return regex.sub(use, filled, source, flags=regex.DOTALL)


def _check_size(size: int, manuscript: Path) -> None:
    if size > LONGEST_SOURCE:
        raise InputError(
            f"{manuscript}: more than {LONGEST_SOURCE:,} characters with its files and commands"
        )
