"""A job hides optional libraries from the ones that it loads, but never from a user's code."""

import subprocess
import sys

import samples

JOB = """
import sys, pyarrow
from sumlab.core.startup import finish_lean, start_lean
from sumlab.engine.registry import plugin_class
start_lean()
"""


def printed_by(code, folder):
    return subprocess.check_output(
        [sys.executable, "-c", JOB + code], cwd=folder, text=True
    ).split()


def test_our_own_methods_load_no_optional_library(tmp_path):
    code = """
import sumlab.learning.trees, sumlab.text.rouge_package
print(*sys.modules)
import sklearn.svm
"""
    loaded = set(printed_by(code, tmp_path))
    assert {"lightgbm", "nltk", "numba"} <= loaded
    assert not {"pandas", "sklearn", "scipy.stats"} & loaded


def test_a_users_method_gets_whole_libraries(tmp_path):
    samples.write(tmp_path / "mine.py", "import sumlab\nclass Mine(sumlab.Summarizer): pass\n")
    code = """
plugin_class("summarizers", "mine.py")
import sumlab.learning.trees, lightgbm, pandas
frame = pandas.DataFrame({"x": [0.0, 1.0]})
print(*lightgbm.LGBMRegressor(verbose=-1).fit(frame, [2, 4]).predict(frame))
print(pyarrow.table(frame).num_rows)
"""
    assert printed_by(code, tmp_path) == ["3.0", "3.0", "2"]


def test_what_a_users_method_wrote_to_an_open_file_is_kept(tmp_path):
    method = 'import sumlab\nLOG = open("log", "w")\nLOG.write("kept")\n'
    samples.write(
        tmp_path / "mine.py", method + "class Mine(sumlab.Summarizer):\n  def f(self): pass"
    )
    printed_by('plugin_class("summarizers", "mine.py")\nfinish_lean()', tmp_path)
    assert (tmp_path / "log").read_text() == "kept"
