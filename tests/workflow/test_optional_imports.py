"""A job that starts a library without its optional ones."""

import subprocess
import sys

JOB = """
import sys
from sumlab.workflow.optional_imports import *

load_arrow_without_pandas()
load_nltk_without_scipy()
load_numba_without_scipy()
import pyarrow
from nltk.stem.porter import PorterStemmer

assert pyarrow.table({"stem": [PorterStemmer().stem("running")]}).to_pylist() == [{"stem": "run"}]
assert not {"pandas", "sklearn", "scipy.stats", "scipy.linalg"} & sys.modules.keys()
import scipy.special
"""


def test_they_are_not_loaded_and_can_still_be_imported():
    subprocess.run([sys.executable, "-c", JOB], check=True)
