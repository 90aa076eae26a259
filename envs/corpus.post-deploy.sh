#!/usr/bin/env bash
# A pin file lists conda packages only; these come from PyPI.
set -euo pipefail
python -m pip install --no-deps aclsum==0.1.2 markdown-it-py==4.4.0 mdurl==0.1.2 pypdfium2==5.16.0 sentencex==1.0.32
