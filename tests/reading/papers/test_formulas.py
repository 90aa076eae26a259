"""Formulas keep their meaning on one line, in every format. Every input is model-written."""

import pytest
from lxml import etree

import sumlab
from samples import write
from sumlab.reading.papers import mathml, tex

HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
SUM = "<mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow>"
FIVE = '<semantics><mrow><mi>n</mi><mo>=</mo><mn>5</mn></mrow><annotation encoding="application/x-tex">n=5</annotation></semantics>'
MATHML = {
    HALF: "1/2",
    "<msqrt><mn>2</mn></msqrt>": "√2",
    FIVE: "n=5",
    f"<mfrac>{SUM}<mi>c</mi></mfrac>": "(a+b)/c",
    "<mfrac><mn>1</mn><mrow><mn>2</mn><mi>n</mi></mrow></mfrac>": "1/(2n)",
    "<mfrac><mn>1</mn><mrow><mi>k</mi><mi>n</mi></mrow></mfrac>": "1/(kn)",
    f"<mfrac>{HALF}<mn>3</mn></mfrac>": "(1/2)/3",
    f"{HALF}<mi>x</mi>": "(1/2)x",
    f"<mn>3</mn><mrow>{HALF}</mrow>": "3 1/2",
    "<msqrt><mi>a</mi><mo>+</mo><mi>b</mi></msqrt>": "√(a+b)",
    "<msqrt><mn>2</mn></msqrt><mi>x</mi>": "(√2)x",
    "<mroot><mn>8</mn><mn>3</mn></mroot>": "∛8",
    "<mroot><mi>x</mi><mi>n</mi></mroot>": "x^(1/n)",
    '<mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac>': "n choose k",
    "<msup><mn>10</mn><mrow><mo>-</mo><mn>3</mn></mrow></msup>": "10⁻³",
    f"<msup>{SUM}<mn>2</mn></msup>": "(a+b)²",
    f"<msup><mi>x</mi>{HALF}</msup>": "x^(1/2)",
    "<msup><mi>error</mi><mn>2</mn></msup>": "error^2",
    "<msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup>": "x₁²",
    "<msub><mi>x</mi><mrow><mi>i</mi><mo>+</mo><mn>1</mn></mrow></msub>": "x_(i+1)",
    "<munderover><mo>∑</mo><mrow><mi>i</mi><mo>=</mo><mn>1</mn></mrow><mn>9</mn></munderover><mi>i</mi>": "∑_(i=1)^9 i",
    "<mover><mi>x</mi><mo>¯</mo></mover>": "x\u0304",
    "<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>": "¹⁴C",
    '<mfenced open="[" close=")"><mn>1</mn><mn>2</mn></mfenced>': "[1,2)",
    "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr><mtd><mn>3</mn></mtd><mtd><mn>4</mn></mtd></mtr></mtable>": "1 2; 3 4",
    "<mn>5</mn><mphantom><mn>0</mn></mphantom>": "5",
    "<mi>log</mi><mo>\u2061</mo><mi>n</mi>": "log n",
    "<mn>2</mn><mo>\u2062</mo><mn>3</mn>": "2×3",
    "\n <mi>p</mi>\n <mo>&lt;</mo>\n <mn> 0.05 </mn>\n": "p<0.05",
    "<apply><divide/><apply><plus/><ci>a</ci><cn>1</cn></apply><cn>2</cn></apply>": "(a+1)/2",
}
TEX = {
    r"$\frac{1}{2}$": "1/2",
    r"\frac{a+b}{c}": "(a+b)/c",
    r"\frac12x": "(1/2)x",
    r"\sqrt{2} + \sqrt[3]{8}": "√2 + ∛8",
    r"\(p \le 10^{-3}\)": "p ≤ 10⁻³",
    r"5\,\mathrm{mg} \pm 2\%": "5 mg ± 2%",
    r"\alpha_1 = 37^\circ": "α₁ = 37°",
    r"\documentclass{minimal}\begin{document}$$n=5$$\end{document}": "n=5",
    r"\unheard{x}{y}": r"\unheard{x}{y}",
}


@pytest.mark.parametrize("markup", MATHML, ids=MATHML.values())
def test_mathml(markup):
    assert mathml.as_line(etree.fromstring(f"<math>{markup}</math>")) == MATHML[markup]


@pytest.mark.parametrize("source", TEX)
def test_tex(source):
    assert tex.as_line(source) == TEX[source]


def jats(part):
    return f'<article xmlns:m="http://www.w3.org/1998/Math/MathML"><front/><body><p>We took <inline-formula>{part}</inline-formula> of it.</p></body></article>'


def page(part):
    return f"<html><body><h2>Abstract</h2><p>We took {part} of it.</p></body></html>"


PREFIXED = "<m:math><m:mfrac><m:mn>1</m:mn><m:mn>2</m:mn></m:mfrac></m:math>"
IN_TEX = r"\frac{1}{2}"
PAPERS = {
    "mathml.nxml": jats(PREFIXED),
    "tex.nxml": jats(f"<tex-math>${IN_TEX}$</tex-math>"),
    "both.nxml": jats(f"<alternatives><tex-math>{IN_TEX}</tex-math>{PREFIXED}<inline-graphic/></alternatives>"),
    "mathml.tei.xml": f"<TEI><body><p>We took <formula><math>{HALF}</math></formula> of it.</p></body></TEI>",
    "tex.tei.xml": f'<TEI><body><p>We took <formula notation="TeX">{IN_TEX}</formula> of it.</p></body></TEI>',
    "mathml.html": page(f"<math>{HALF}</math>"),
    "prefixed.html": page(PREFIXED),
    "katex.html": page(f'<span><span><math>{HALF}</math></span><span aria-hidden="true">21</span></span>'),
    "mathjax2.html": page(f'<span class="MathJax_Preview">12</span><script type="math/tex">{IN_TEX}</script>'),
    "mathjax3.html": page(f'<mjx-container><mjx-math aria-hidden="true">12</mjx-math><mjx-assistive-mml><math>{HALF}</math></mjx-assistive-mml></mjx-container>'),
    "unrendered.html": page(rf"<i>\({IN_TEX}\)</i>"),
    "bare.html": page(rf"<b></b>\({IN_TEX}\)"),
    "picture.html": page(f'<img class="latex" alt="{IN_TEX}">'),
    "wiki.html": page(f'<span class="mwe-math-element"><span><math>{HALF}</math></span><img class="mwe-math-fallback" aria-hidden="true" alt="{IN_TEX}"></span>'),
    "tex.md": f"We took ${IN_TEX}$ of it.",
    "mathml.md": f"We took <math>{HALF}</math> of it.",
}  # fmt: skip


def sentences(folder, name, content):
    return sumlab.read_corpus(write(folder / name, content))[0].document.sentences


@pytest.mark.parametrize("name", PAPERS)
def test_a_half_is_a_half_once_in_every_format(name, tmp_path):
    assert sentences(tmp_path, name, PAPERS[name]) == ["We took 1/2 of it."]


def test_a_formula_that_is_only_a_picture_shows_its_gap(tmp_path):
    assert sentences(tmp_path, "p.nxml", jats("<inline-graphic/>")) == ["We took [formula] of it."]


def test_markdown_keeps_signs_and_prices_and_drops_what_is_struck_out(tmp_path):
    text = "It cost $5 or $6 for 2*3*4 of $a*b*c$ at ~~7~~ 8 sites with a dose\n> 5 mg."
    expected = "It cost $5 or $6 for 2*3*4 of a*b*c at 8 sites with a dose > 5 mg."
    assert sentences(tmp_path, "p.md", text) == [expected]
