# Reading corpora and writing submissions.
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
  - pip
  - pip:
      - aclsum==0.1.2
      - markdown-it-py==4.4.0
      - mdurl==0.1.2
      - pypdfium2==5.16.0
      - sentencex==1.0.32
