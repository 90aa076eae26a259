import json

import numpy as np
import pyarrow.parquet as pq
import pytest

from sumlab import Document, InputError, Summary
from sumlab.core.system_ids import SystemId
from sumlab.tables.corpus import DOCUMENTS, SENTENCES
from sumlab.tables.models import load_model, save_model
from sumlab.tables.predictions import read_outputs, write_outputs


def test_a_table_is_sorted_versioned_and_read_by_document(tmp_path):
    rows = [
        {"document_id": f"d{k % 50:02}", "position": k // 50, "text": "x"} for k in range(50_000)
    ]
    SENTENCES.write(tmp_path / "t.parquet", rows)
    assert pq.read_schema(tmp_path / "t.parquet").metadata[b"sumlab.format"] == b"2"
    found = SENTENCES.read(tmp_path / "t.parquet", ["d19", "d20"])
    assert [(r["document_id"], r["position"]) for r in found] == [
        (d, k) for d in ("d19", "d20") for k in range(1000)
    ]
    with pytest.raises(InputError, match="not a sumlab documents table"):
        DOCUMENTS.read(tmp_path / "t.parquet")


def test_a_newer_format_is_refused(tmp_path):
    table = DOCUMENTS.schema.empty_table()
    pq.write_table(
        table.replace_schema_metadata({"sumlab.table": "documents", "sumlab.format": "3"}),
        tmp_path / "t",
    )
    with pytest.raises(InputError, match=r"format 3.*upgrade sumlab"):
        DOCUMENTS.read(tmp_path / "t")


def test_a_model_keeps_its_version_and_the_config_that_made_it(tmp_path):
    save_model(
        {"weights": np.arange(3), "names": ["a"], "rate": np.float32(0.5)},
        tmp_path,
        {"method": "m"},
    )
    np.testing.assert_equal(
        load_model(tmp_path), {"names": ["a"], "rate": 0.5, "weights": np.arange(3)}
    )
    manifest = json.loads((tmp_path / "model.json").read_text())
    assert (manifest["format"], manifest["made_by"]) == (2, {"method": "m"})


def test_a_stored_summary_comes_back_for_the_system_that_needs_it(tmp_path):
    document, summary = Document("d", ["One.", "Two."]), Summary("Two.", (1,), (0.0, 2.0))
    write_outputs(tmp_path / "t", SystemId("summarizers", "s"), "test", [(document, 3, summary)])
    found = read_outputs("summarizers", [tmp_path / "t"])
    assert found == {3: {"d": summary}} and found[3]["d"].scores == (0.0, 2.0)
