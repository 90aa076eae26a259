# Listed after pretrained.yaml: facet classifiers against always answering Method, on the training
# papers' folds. Each labels the gold spans, and the spans of the linker that comes with sumlab.
study: facets
corpus: {format: clscisumm}
score_test: false

facets:
  - majority
  - {name: "micro{c}", method: sumlab, rule: micro, c: [1, 3, 10]}
summarizers: [lead]

submissions:
  - {name: method, linker: sumlab, facets: majority, summarizer: lead}
  - {name: with-c1, linker: sumlab, facets: micro1, summarizer: lead}
  - {name: with-c3, linker: sumlab, facets: micro3, summarizer: lead}
  - {name: with-c10, linker: sumlab, facets: micro10, summarizer: lead}

scoring: {baselines: {facets: [majority, method]}}
