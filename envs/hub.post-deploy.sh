#!/usr/bin/env bash
# A pin file lists conda packages only; these come from PyPI.
set -euo pipefail
python -m pip install --no-deps sentencex==1.0.32 stopwordsiso==0.7.1
