import os
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder with the real corpora and the official scorers' outputs."""
    folder = os.environ.get("SUMLAB_SHARED")
    if not folder:
        pytest.skip("set SUMLAB_SHARED to a folder with data/ and golden/ to run this test")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def scisumm(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mirror")
    with tarfile.open(shared / "data/scisumm-corpus.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "scisumm-corpus"
