# CL-SciSumm 2018-2020: each system in its main form. The `dev` target never reads test gold.
study: clscisumm
corpus: {format: clscisumm}
words: 250
shard_size: 20

vectors:
  - word2vec
  - {method: fasttext, epochs: 3}

linkers:
  - {method: bm25, span: [1, 2, 3]}
  - {method: tfidf, span: [1, 2, 3]}
  - logistic
  - njust
  - {name: njust-xgboost, method: njust, classifier: xgboost}
  - {name: "njust-ratio{negatives}", method: njust, negatives: [3, 9]}
  - jadavpur

facets: [majority, linear, njust, jadavpur]

summarizers:
  - lead
  - random
  - abstract
  - citances
  - lexrank
  - textrank
  - lsa
  - sumbasic
  - mmr
  - njust
  - jadavpur
  - {name: njust-gold, method: njust, linker: gold}
  - {name: jadavpur-gold, method: jadavpur, linker: gold}

submissions:
  - {name: bm25, linker: bm25, facets: majority, summarizer: lead}
  - {name: njust, linker: njust, facets: njust, summarizer: njust}
  - {name: jadavpur, linker: jadavpur, facets: jadavpur, summarizer: jadavpur}

# As in the shared task.
scoring: {stopwords: corpus, average: pooled}
