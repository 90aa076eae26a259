# Reading a data set of the Hugging Face hub.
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
  - beautifulsoup4=4.15
  - lxml=6.1
  - datasets=5.0
  - pip
  - pip:
      - sentencex==1.0.32
      - stopwordsiso==0.7.1
