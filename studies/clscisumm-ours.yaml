# Listed after clscisumm.yaml: sumlab's own systems and their baselines, and no others.
study: clscisumm-ours
corpus: {format: clscisumm}

linkers:
  - {method: bm25, span: [1, 2, 3]}
  - {method: sumlab, features: [lexical, structure, dense], threshold_folds: 4}
facets: [majority, {name: sumlab-micro, method: sumlab, rule: micro, c: 10}]
summarizers:
  - lead
  - {name: "lead{words}", method: lead, words: [150, 200]}
  - abstract
  - {method: expected-rouge, bigrams: [0.7, 1]}
  - {name: sumlab-community, method: community, selection: expected}
topline: null

submissions:
  - {name: bm25, linker: bm25, facets: majority, summarizer: lead}
  - {name: sumlab, linker: sumlab, facets: sumlab-micro, summarizer: expected-rouge}
  - {name: sumlab-community, linker: sumlab, facets: sumlab-micro, summarizer: sumlab-community}
  - {name: method-lead150, linker: sumlab, facets: majority, summarizer: lead150}
  - {name: method-lead200, linker: sumlab, facets: majority, summarizer: lead200}
