# Word vectors. PyPI's fasttext is not repeatable, so only this environment has it.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy=2.4
  - scipy=1.17
  - pyarrow=25.0
  - pydantic=2.14
  - regex=2026
  - snowballstemmer=3.1.1
  - tqdm=4.70
  - gensim=4.4.0
  - fasttext=0.9.2
