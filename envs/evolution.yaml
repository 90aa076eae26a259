# Symbolic regression.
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
  - gplearn=0.4.3
  - scikit-learn=1.9.1
  - sympy=1.14.0
