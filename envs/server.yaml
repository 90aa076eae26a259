# The core environment, with a client for a language model's server.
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
  - numba=0.68.0
  - nltk=3.10
  - beautifulsoup4=4.15
  - lxml=6.1
  - pip
  - pip:
      - sentencex==1.0.32
      - stopwordsiso==0.7.1
      - sacrebleu==2.6.0
      - colorama==0.4.6
      - portalocker==4.5.0
      - tabulate==0.10.0
      - anyio==4.16.0
      - h11==0.16.0
      - httpcore2==2.18.4
      - httpx2==2.18.4
      - idna==3.22
      - truststore==0.10.5
