# Feature tables, linear models and trees.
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
  - scikit-learn=1.9.1
  - lightgbm=4.7.0
  - py-xgboost=3.2.0=cpu*
  - rapidfuzz=3.14.6
  - numba=0.68.0
  - nltk=3.10
  - skops=0.13.0
  - pip
  - pip:
      - sentencex==1.0.32
      - stopwordsiso==0.7.1
      - textblob==0.20.1
