# WiCE: the evidence for a claim of Wikipedia, in the web page that it cites.
corpus: {format: wice}

linkers:
  - {method: bm25, span: [1, 2, 3]}
  - tfidf
  - cover
facets: []
summarizers: []
position: null
