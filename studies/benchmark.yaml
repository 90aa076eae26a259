# Four corpora, each under its usual protocol. Position equations are learned on each, and each
# corpus's equation is also tried on the other three.
study: benchmark
corpora:
  aclsum: {format: aclsum}
  scisummnet: {format: scisummnet, words: 150}
  scitldr: {format: scitldr}
  klexikon: {format: klexikon, topline: {seconds: 5}}

linkers: []
facets: []
summarizers:
  - lead
  - random
  - lexrank
  - mmr
  - sumlab
  - {name: "ga-{position}", method: genetic, position: [eq1, eq4, learned1]}
  - {name: ga-from-aclsum, method: genetic, position: learned1, train_on: aclsum}
  - {name: ga-from-scisummnet, method: genetic, position: learned1, train_on: scisummnet}
  - {name: ga-from-scitldr, method: genetic, position: learned1, train_on: scitldr}
  - {name: ga-from-klexikon, method: genetic, position: learned1, train_on: klexikon}
  # The outputs that Klexikon's authors published.
  - {name: authors-lexrank, method: outputs, path: "{corpus}/data/summaries", only_on: klexikon}

scoring: {rouge_score: false}
