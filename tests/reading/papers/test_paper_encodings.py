"""A paper is read in the encoding that it declares or that the user names, and never in a guess."""

from pathlib import Path

import pytest

from sumlab import InputError
from sumlab.reading.contents import Repairs
from sumlab.reading.papers import articles_in, is_paper, read_paper

SENTENCE = "Лёд стал тоньше."
JATS = f"<article><front/><body><p>{SENTENCE}</p></body></article>"
PAGE = f"<h2>Abstract</h2><p>{SENTENCE}</p>"
DECLARED = {
    "p.nxml": f'<?xml version="1.0" encoding="windows-1251"?>{JATS}',
    "p.html": f'<meta charset="windows-1251">{PAGE}',
    "p.htm": f'<meta http-equiv="Content-Type" content="text/html; charset=cp1251">{PAGE}',
}
UNDECLARED = {
    "p.nxml": JATS,
    "p.html": PAGE,
    "p.md": SENTENCE,
    "p.txt": f"Abstract\n{SENTENCE}",
    "p.json": f'{{"body_text": [{{"text": "{SENTENCE}"}}]}}',
}


def sentences(name, data, encoding=None):
    assert is_paper(Path(name), data, encoding)
    return read_paper(Path(name), data, Repairs(), "ru", encoding).sentences


@pytest.mark.parametrize("named", [None, "koi8-r"])
@pytest.mark.parametrize("name", DECLARED)
def test_markup_follows_its_own_declaration(name, named):
    assert sentences(name, DECLARED[name].encode("cp1251"), named) == [SENTENCE]


@pytest.mark.parametrize("name", UNDECLARED)
def test_any_other_paper_is_utf8_until_an_encoding_is_named(name):
    text = UNDECLARED[name]
    for encoding in ("utf-8", "utf-8-sig"):
        assert sentences(name, text.encode(encoding)) == [SENTENCE]
    for encoding in ("cp1251", "utf-16"):
        assert sentences(name, text.encode(encoding), encoding) == [SENTENCE]
    with pytest.raises(InputError, match=r"line \d: not UTF-8"):
        sentences(name, text.encode("cp1251"))


def test_a_false_or_unknown_declaration_is_refused():
    with pytest.raises(InputError, match="line 1: not utf-8, which the file declares"):
        sentences("p.html", f'<meta charset="utf-8">{PAGE}'.encode("cp1251"))
    with pytest.raises(InputError, match="declares the unknown encoding 'runes'"):
        sentences("p.html", f'<meta charset="runes">{PAGE}'.encode())


def test_the_articles_of_a_set_outlast_its_encoding():
    data = f"<pmc-articleset>{JATS}{JATS}</pmc-articleset>".encode("utf-16")
    articles = articles_in(Path("p.xml"), data, "utf-16")
    assert [sentences("p.xml", article, "utf-16") for article in articles] == [[SENTENCE]] * 2
