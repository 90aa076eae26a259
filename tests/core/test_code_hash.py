"""What is kept of a file's parsing never stands in for a file that has changed."""

import os

from sumlab.core.plugins import code_hash


def test_an_edit_that_keeps_the_size_and_the_date_is_seen(tmp_path):
    file, found = tmp_path / "module.py", []
    for module in ("tables", "report", "tables"):
        file.write_text(f"import sumlab.{module}")
        os.utime(file, (1e9, 1e9))
        found.append(code_hash._parsed(file))
        assert found[-1]["imports"] == [f"sumlab.{module}"]
    assert found[0] == found[2] and found[0]["hash"] != found[1]["hash"]


def test_a_record_that_was_cut_off_is_made_again(tmp_path):
    (file := tmp_path / "module.py").write_text("x = 1")
    before = code_hash._parsed(file)
    (kept,) = (tmp_path / "__pycache__").iterdir()
    kept.write_text(kept.read_text()[:20])
    assert code_hash._parsed(file) == before
