# ACLSum with many more systems than the default study has, and with cross-validation.
study: full
validation: cross

linkers:
  - {method: bm25, span: [3, 4, 5]}
  - {method: tfidf, span: [3, 4, 5]}
  - {method: logistic, span: 5}
  - {method: njust, classifier: xgboost}
  - jadavpur
  - sumlab

facets: [majority, linear, njust, jadavpur, sumlab]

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
  - {method: sumlab, redundancy: [0.3, 0.5]}
  - expected-rouge
  - name: ga-{position}-{unit}
    method: genetic
    position: [eq1, eq2, eq3, eq4, eq5, learned1, learned2, learned3, learned4]
    unit: [1gram, 2gram, 3gram]
