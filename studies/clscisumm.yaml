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
  - jadavpur
  - &ours {method: sumlab, features: [lexical, structure, dense], threshold_folds: 4}
  # Without one part each. The first has no neural model.
  - {<<: *ours, name: sumlab-light, features: [lexical, structure]}
  - {<<: *ours, name: sumlab-no-structure, features: [lexical, dense]}
  - {<<: *ours, name: sumlab-no-lexical, features: [structure, dense]}
  - {<<: *ours, name: sumlab-in-sample-threshold, threshold_folds: 1}

facets:
  - majority
  - linear
  - njust
  - jadavpur
  - sumlab
  - {name: sumlab-micro, method: sumlab, rule: micro, c: 10}

summarizers:
  - lead
  - {name: "lead{words}", method: lead, words: [150, 200]}
  - random
  - abstract
  - citances
  - lexrank
  - textrank
  - lsa
  - sumbasic
  - mmr
  - cited
  - njust
  - jadavpur
  - {name: njust-gold, method: njust, linker: gold}
  - {name: jadavpur-gold, method: jadavpur, linker: gold}
  - {method: sumlab, words: [150, 200, 250]}
  - {method: expected-rouge, bigrams: [0.7, 1]}
  - {name: sumlab-community, method: community, selection: expected}
  - {name: community-ranked, method: community}

topline: {metric: rouge2}

submissions:
  - {name: bm25, linker: bm25, facets: majority, summarizer: lead}
  - {name: njust, linker: njust, facets: njust, summarizer: njust}
  - {name: jadavpur, linker: jadavpur, facets: jadavpur, summarizer: jadavpur}
  - {name: sumlab, linker: sumlab, facets: sumlab-micro, summarizer: expected-rouge}
  - {name: sumlab-community, linker: sumlab, facets: sumlab-micro, summarizer: sumlab-community}
  - {name: sumlab-light, linker: sumlab-light, facets: sumlab-micro, summarizer: expected-rouge}
  # The same spans with Method for every facet, beside lead at each length.
  - {name: method-lead150, linker: sumlab, facets: majority, summarizer: lead150}
  - {name: method-lead200, linker: sumlab, facets: majority, summarizer: lead200}

# As in the shared task.
scoring:
  stopwords: corpus
  average: pooled
  baselines:
    facets: [majority, method-lead150]
    summarization: [lead, lead150, lead200, abstract, method-lead150, method-lead200]
