# Trains fastText with the library itself, as NJUST did. List it after a CL-SciSumm study:
#   snakemake --cores 16 --sdm conda --configfile studies/clscisumm.yaml studies/fasttext-library.yaml
vectors:
  - word2vec
  - {method: fasttext, epochs: 3, backend: fasttext}
  - bert
