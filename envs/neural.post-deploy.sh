#!/usr/bin/env bash
# A pin file lists conda packages only; conda-forge lacks these.
set -euo pipefail
python -m pip install --no-deps sentencex==1.0.32 stopwordsiso==0.7.1
