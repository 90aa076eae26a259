# Torch models and pretrained encoders, under `gpu: true`. It has no pin file, as the build
# depends on the site's CUDA driver.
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
  - pytorch-gpu=2.13.0
  - transformers=4.57.6
  - sentence-transformers=5.3.0
  - pip
  - pip:
      - sentencex==1.0.32
      - stopwordsiso==0.7.1
      - protobuf==7.37.1
      - sentencepiece==0.2.3
