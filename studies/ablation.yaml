# What each part of expected-rouge is worth. The test sets are left alone.
study: ablation
corpora:
  aclsum: {format: aclsum, validation: cross}
  scitldr: {format: scitldr}
score_test: false

summarizers:
  - expected-rouge
  - {name: greedy, method: expected-rouge, steps: 0, only_on: aclsum}
  - {name: unigrams-only, method: expected-rouge, bigrams: 0}
  - {name: bigrams-only, method: expected-rouge, bigrams: 1}
topline: null

scoring: {rouge_score: false, baselines: {summarization: [expected-rouge]}}
