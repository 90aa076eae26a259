"""WordNet's lists of irregular forms, which ROUGE-1.5.5 looks up before it stems."""

from pathlib import Path

from sumlab.core.errors import InputError

# Three words are in two lists. The script takes whichever its file system lists last; this order
# makes `best` and `better` forms of `good`.
LISTS = ("noun.exc", "adv.exc", "verb.exc", "adj.exc")
LONGEST_UNSTEMMED = 3


def exception_files(folder: str | Path) -> list[Path]:
    """`folder` is WordNet's `dict/`, ROUGE's `WordNet-2.0-Exceptions/`, or the one above that."""
    for place in (Path(folder), *sorted(Path(folder).glob("WordNet-2.0-Exceptions"))):
        if found := [place / name for name in LISTS if (place / name).is_file()]:
            return found
    raise InputError(f"{folder}: holds none of WordNet's lists {', '.join(sorted(LISTS))}")


def read_exceptions(folder: str | Path) -> tuple[tuple[str, str], ...]:
    """Each form with the word that stands for it, which is not stemmed further."""
    lines = (
        line.split()
        for file in exception_files(folder)
        for line in file.read_text("latin-1").splitlines()
    )
    forms = {line[0]: line[1] for line in lines if line[1:] and len(line[0]) > LONGEST_UNSTEMMED}
    return tuple(sorted(forms.items()))
