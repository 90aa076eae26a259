#!/usr/bin/env bash
# A pin file lists conda packages only; conda-forge lacks these.
set -euo pipefail
python -m pip install --no-deps stopwordsiso==0.7.1
