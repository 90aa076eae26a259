"""A study draws a plot's PDF again only after the plot has changed."""

from sumlab.report.plots import KEPT_PDFS, Plot, curves_figure


def test_only_a_changed_plot_gets_a_new_pdf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    KEPT_PDFS.parent.mkdir(parents=True)

    def pdf_of(height):
        Plot("p", "", "", curves_figure({"a": [(0, 0), (1, height)]}, "x", "y")).write(tmp_path)
        return (tmp_path / "p.pdf").read_bytes()

    first = pdf_of(1)
    (kept,) = KEPT_PDFS.glob("*/*")
    assert kept.read_bytes() == first
    kept.write_bytes(b"kept")
    assert pdf_of(1) == b"kept"
    second = pdf_of(2)
    assert second.startswith(b"%PDF") and second != first
    assert len(list(KEPT_PDFS.glob("*/*"))) == 1
