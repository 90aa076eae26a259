"""A manuscript in LaTeX, with its bibliography and the files that it includes."""

import pytest

from sumlab import InputError
from sumlab.citations.manuscripts import read_manuscript

BIB = r"""
@article{moss, author = {M{\"u}ller, Ada and Bo van Dijk}, title = {Moss {Cools} Roofs},
  journal = {Roofs}, year = 2019, doi = {10.1234/Moss\_1}}
@book{rain, author = {Cy Ono and Di Park and Ed Roy}, title = {Rain in 50% of Towns}, year = {2020}}
@book{unused, title = {Never cited}}
"""
BBL = r"""\begin{thebibliography}{2}
\bibitem[{M{\"u}ller and van Dijk(2019)}]{moss}
Ada M{\"u}ller and Bo van Dijk. 2019.
\newblock \href {https://doi.org/10.1234/Moss_1} {Moss {C}ools Roofs}.
\newblock \emph{Roofs}.
\end{thebibliography}"""
OF_BIBLATEX = r"""\entry{moss}{article}{}
  \name{author}{2}{}{{{hash=1}{family={M{\"u}ller}, given={Ada}}}{{hash=2}{family={Dijk}}}}
  \field{title}{Moss {Cools} Roofs} \field{year}{2019}
  \verb{doi}
  \verb 10.1234/Moss_1
  \endverb
\endentry"""


def manuscript(folder, body, preamble="", **files):
    folder.mkdir(exist_ok=True)
    for name, text in (files or {"refs_bib": BIB}).items():
        (folder / name.replace("_", ".")).write_text(text)
    source = (
        rf"\documentclass{{article}}{preamble}\title{{Green Roofs}}\begin{{document}}\maketitle"
    )
    (folder / "main.tex").write_text(f"{source}\n{body}\n\\bibliography{{refs}}\\end{{document}}")
    return read_manuscript(folder / "main.tex")


def cited(read):
    return [(each.claim, [entry.key for entry in each.entries]) for each in read.citations]


def test_each_citation_has_its_sentence_its_claim_and_its_entries(tmp_path):
    read = manuscript(
        tmp_path,
        r"""\begin{abstract}We test \sys{} here.\end{abstract} \section{Intro}\label{intro}
        Moss cools a roof by $5^\circ$C~\citep[see][p.~3]{moss, rain}. % Not \cite{unused}.
        \citet{rain} measured 50\% more \emph{rain}.\footnote{It is wet \see{moss}.}
        \begin{figure}[t]\includegraphics{a.png}\caption{A roof \cite{rain}.}\end{figure}""",
        r"\newcommand{\sys}{RoofNet\xspace}\newcommand{\see}[1]{\cite{#1}}",
    )
    assert read.document.sentences[:2] == ["Green Roofs", "We test RoofNet here."]
    assert cited(read) == [
        ("Moss cools a roof by 5°C.", ["moss", "rain"]),
        ("measured 50% more rain.", ["rain"]),
        ("It is wet.", ["moss"]),
        ("A roof.", ["rain"]),
    ]
    first = read.citations[0]
    ((start, end, _),) = first.marks
    assert first.text[start:end] == "(Müller and van Dijk, 2019; Ono et al., 2020)"
    assert first.section == "Intro" and read.problems == []
    assert [entry.title for entry in read.entries] == ["Moss Cools Roofs", "Rain in 50% of Towns"]


@pytest.mark.parametrize("files", [{"refs_bib": BIB}, {"main_bbl": BBL}, {"main_bbl": OF_BIBLATEX}])
def test_a_bib_and_a_bbl_give_the_same_entry(tmp_path, files):
    read = manuscript(tmp_path, r"Moss cools \cite{moss}.", **files)
    (entry,) = read.entries
    assert (entry.title, entry.doi, entry.year) == ("Moss Cools Roofs", "10.1234/moss_1", "2019")
    assert entry.authors[0] == "Müller" and len(entry.authors) == 2 and read.problems == []


def test_an_unknown_key_and_a_broken_entry_lose_nothing_else(tmp_path):
    bib = "@misc{bad, title={open\n" + BIB
    read = manuscript(tmp_path, r"One \cite{typo}. Two \cite{moss}.", refs_bib=bib)
    assert cited(read) == [("One.", []), ("Two.", ["moss"])]
    assert [line.partition(": ")[2] for line in read.problems] == [
        "'refs', line 1: a broken entry is left out",
        r"\cite{typo}: the bibliography has no such key",
    ]


def test_input_reads_only_within_the_folder(tmp_path):
    (tmp_path / "outside.tex").write_text("Private words.")
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper" / "linked.tex").symlink_to(tmp_path / "outside.tex")
    body = rf"\input{{part}} \input{{../outside}} \include{{{tmp_path}/outside}} \input linked \input{{gone}}"
    read = manuscript(
        tmp_path / "paper", body, refs_bib=BIB, part_tex=r"Own \cite{moss}. \input{part}"
    )
    assert cited(read) == [("Own.", ["moss"])] and len(read.document.sentences) == 2
    said = "\n".join(read.problems)
    assert said.count("lies outside the manuscript's folder") == 3
    assert "'part' includes itself" in said and "'gone' is missing" in said


def test_a_per_cent_sign_in_an_address_starts_no_comment(tmp_path):
    read = manuscript(tmp_path, r"See \url{a.org/b%20c} for moss \cite{moss}.")
    assert cited(read) == [("See a.org/b%20c for moss.", ["moss"])]


def test_a_command_without_end_is_refused(tmp_path):
    with pytest.raises(InputError, match="more than 5,000,000 characters"):
        manuscript(tmp_path, r"\a", r"\def\a{" + r"\a " * 3000 + "}")


def test_a_missing_bibliography_is_said_once(tmp_path):
    read = manuscript(tmp_path, r"One \cite{a}. Two \cite{b}.", other_txt="")
    assert [line.partition(": ")[2][:21] for line in read.problems] == [
        "'refs' is missing",
        "found no bibliography",
    ]
