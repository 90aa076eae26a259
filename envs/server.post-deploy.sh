#!/usr/bin/env bash
# A pin file lists conda packages only; these come from PyPI.
set -euo pipefail
python -m pip install --no-deps sentencex==1.0.32 stopwordsiso==0.7.1 sacrebleu==2.6.0 colorama==0.4.6 portalocker==4.5.0 tabulate==0.10.0 anyio==4.16.0 h11==0.16.0 httpcore2==2.18.4 httpx2==2.18.4 idna==3.22 truststore==0.10.5
