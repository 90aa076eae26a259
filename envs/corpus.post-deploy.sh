#!/usr/bin/env bash
# A pin file lists conda packages only; these come from PyPI.
set -euo pipefail
python -m pip install --no-deps aclsum==0.1.2 bibtexparser==2.1.0 certifi==2026.10.19.post1 charset-normalizer==3.5.3 courlan==1.5.0 dateparser==1.5.1 htmldate==1.11.0 markdown-it-py==4.4.0 mdurl==0.1.2 pylatexenc==2.11 pypdfium2==5.16.1 pyspellchecker==0.9.1 python-dateutil==4.0.0 pytz==2026.6 rapidfuzz==3.14.6 sentencex==1.0.32 six==1.17.0 trafilatura==2.4.0 tzlocal==5.4.5 urllib3==2.8.1
