"""Tables as CSV and as LaTeX."""

import csv
import random
import string

import reports
from sumlab import Measure
from sumlab.bundle import first_format
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Interval, Math, Number, Paired
from sumlab.report.sheets.latex import latex


def csv_of(sheet, folder):
    sheet.write_csv(folder / "s.csv")
    with (folder / "s.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_users_text_stays_text(tmp_path):
    sheet = Sheet("s", "Title", ["Name", "Value"], [["=1+1", -0.5], [r"\input{x} & 5%_", None]])
    assert csv_of(sheet, tmp_path)[0] == {"Name": "'=1+1", "Value": "-0.5"}
    assert r"\textbackslash{}input\{x\} \& 5\%\_ &" in latex(sheet)


def test_csv_has_each_number_in_its_own_column(tmp_path):
    test = {"difference": -0.25, "p_holm": 0.01, "wins": 1, "ties": 2, "losses": 3}
    rows = [
        [None, None, None],
        [Number(0.12345, 2), Interval(0.1, 0.2, 3), Paired(test, Measure("f", "F"))],
    ]
    assert csv_of(Sheet("s", "", ["F1", "CI", "Against a"], rows), tmp_path)[1] == {
        "F1": "0.12345",
        "CI: low": "0.1",
        "CI: high": "0.2",
        **{f"Against a: {key}": str(value) for key, value in test.items()},
    }


def test_each_corpus_has_its_rule_and_a_part_of_a_table_no_empty_row():
    rows = [["both", *[0.5] * 16], ["second", *[None] * 8, *[0.5] * 8]]
    sheet = Sheet("s", "", ["System", *"x" * 16], rows, groups=["", *"a" * 8, *"b" * 8])
    first, second = latex(sheet).split(r"\begin{tabular}")[1:]
    assert "second" not in first and "second" in second
    assert r"\cmidrule(lr){2-9}" in first and r"\cmidrule(lr){2-9}" in second


def test_tables_of_any_shape_and_text_fit_an_article(tmp_path):
    rng = random.Random(1)
    alphabets = [string.printable[:95], "WM@%", "ab ", "éßŁ中ж ", "0.", "mw"]

    def text(most):
        return "".join(rng.choices(rng.choice(alphabets), k=rng.randint(1, most)))

    kinds = [
        lambda: text(12),
        lambda: text(70),
        lambda: Number(rng.uniform(-1000, 1000), 1, rng.choice(["", "↑"]), rng.random() < 0.5),
        lambda: Interval(-1.5, 10.25, 3),
        lambda: Math(r"\frac{1}{\sqrt{i}}", "1/sqrt(i)"),
        lambda: None,
    ]
    tables = []
    for _ in range(40):
        columns = [kinds[0], *rng.choices(kinds, k=rng.randint(1, 12))]
        rows = [[kind() for kind in columns] for _ in range(rng.choice([1, 5, 70]))]
        groups = rng.choice([None, ["", *(f"corpus-{k // 3}" for k in range(len(columns) - 1))]])
        headings = [text(25) for _ in columns]
        sheet = Sheet("s", "Title", headings, rows, "A long note. " * 60, groups=groups)
        sheet.has_caption = len(rows) * len(columns) < 300 and rng.random() < 0.5
        tables.append(latex(sheet))
    reports.check_tables_fit(tables, tmp_path, least_scale=0.6)  # a W is as wide as two digits


def paper_table(name, count):
    figures = [Number(10 + k, 1, "↑", k == 0) for k in range(count)]
    rows = [[name, *figures], ["lead", None, *figures[1:]]]
    headings = ["System", *(f"R-{k}" for k in range(count))]
    return latex(Sheet("s", "Title", headings, rows, has_caption=True))


def test_a_paper_table_is_readable_in_an_article_of_two_columns(tmp_path):
    tables = [paper_table("expected-rouge", count) for count in range(1, 25)]
    assert r"\begin{table}" in tables[3] and r"\begin{table*}" in tables[8]
    reports.check_tables_fit(tables, tmp_path, "twocolumn")


def test_the_first_bundle_format_wrapped_and_split_its_tables_otherwise():
    name = "a-system-whose-name-is-too-long-for-a-line"
    boxed = r"\parbox[t]{15.05em}{\raggedright " + r"\allowbreak{}".join(name) + r"\strut}"
    part = "\\toprule\nSystem & {} \\\\\n\\midrule\n{}\n\\bottomrule\n".format
    first, second = (rf"{figure}\makebox[.5em]{{$\uparrow$}} \\" for figure in ("10.0", "11.0"))
    stored = part("R-0", f"{boxed} & {first}") + part("R-1", f"{boxed} & {second}\nlead & {second}")
    assert not list(first_format.differing_latex(stored, paper_table(name, 2)))
    moved = part("R-0", f"{boxed} & {first}\nlead & {second}") + part("R-1", f"{boxed} & {second}")
    for changed in (moved, stored.replace("11.0", "11.1"), stored.replace("uparrow", "downarrow")):
        assert list(first_format.differing_latex(changed, paper_table(name, 2)))
