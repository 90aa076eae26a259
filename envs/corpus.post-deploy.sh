#!/usr/bin/env bash
# A pin file lists conda packages only; conda-forge lacks these.
set -euo pipefail
python -m pip install --no-deps aclsum==0.1.2
