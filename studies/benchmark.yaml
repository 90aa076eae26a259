# Four corpora, each under its usual protocol, without neural models; neural.yaml has those.
# Position equations are learned on each, and each corpus's equation is tried on the other three.
study: benchmark
corpora:
  aclsum: {format: aclsum, validation: cross}
  scisummnet:
    format: scisummnet
    words: 150
    validation: cross
    scoring: {baselines: {summarization: [lead, abstract, lead-120, ga-learned1]}}
  scitldr: {format: scitldr}
  klexikon:
    format: klexikon
    topline: {seconds: 5}
    scoring:
      baselines: {summarization: [lead, authors-lexrank, authors-lexrank-cut, ga-learned1]}

summarizers:
  - lead
  - random
  - lexrank
  - mmr
  - {method: pacsum, beta: [0, 0.3], earlier: [0, 0.3, 0.6]}
  - {method: hiporank, mu: [0.5, 1]}
  - {method: submodular, scaling: [0.3, 1]}
  - sumlab
  - expected-rouge
  - {name: "ga-{position}", method: genetic, position: [eq1, eq4, learned1]}
  - {name: ga-from-aclsum, method: genetic, position: learned1, train_on: aclsum}
  - {name: ga-from-scisummnet, method: genetic, position: learned1, train_on: scisummnet}
  - {name: ga-from-scitldr, method: genetic, position: learned1, train_on: scitldr}
  - {name: ga-from-klexikon, method: genetic, position: learned1, train_on: klexikon}
  # ScisummNet's references mostly repeat the abstract. expected-rouge writes about 120 words there.
  - {method: abstract, only_on: scisummnet}
  - {name: lead-120, method: lead, words: 120, only_on: scisummnet}
  # The outputs that Klexikon's authors published: as they are, and cut at the budget.
  - {name: authors-lexrank, method: outputs, path: "{corpus}/data/summaries", only_on: klexikon}
  - name: authors-lexrank-cut
    method: outputs
    path: "{corpus}/data/summaries"
    overflow: cut
    only_on: klexikon

scoring: {rouge_score: false, baselines: {summarization: [lead, sumlab, ga-learned1]}}
