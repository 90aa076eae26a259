# QMSum: summaries of meetings that answer a query. No neural model is used.
corpus: {format: qmsum}

linkers:
  - {method: bm25, span: [5, 20, 80]}
  - {method: tfidf, span: [5, 20, 80]}
summarizers:
  - lead
  - random
  - lexrank
  - query
  - query-lexrank
  - query-mmr
  - expected-rouge
  - {name: without-query, method: expected-rouge, use_query: false}
# An exact search of a whole meeting for each query would take hours.
topline: null

scoring: {baselines: {summarization: [lead, query, without-query]}}
