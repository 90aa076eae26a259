# Toplines, position equations and the genetic summarizer on ScisummNet's 978 papers.
# Its summaries mostly repeat the abstract. To take the abstract out of the input, add
# studies/no-abstract.yaml after this file.
study: scisummnet
corpus: {format: scisummnet}
words: 150
validation: cross

summarizers:
  - lead
  - random
  - lexrank
  - textrank
  - lsa
  - sumbasic
  - mmr
  - sumlab
  - name: ga-{position}-{unit}
    method: genetic
    position: [eq1, eq2, eq3, eq4, eq5, learned1, learned2, learned3, learned4]
    unit: [1gram, 2gram, 3gram]

scoring: {rouge_score: false}
