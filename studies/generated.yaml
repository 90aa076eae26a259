# A small language model, alone and after an extract, beside the extractive systems, on a slice of
# SciTLDR. It downloads that model, and the one of `entailment`.
study: generated
corpus: {format: scitldr, limit: 100}
# Only the extract that the model is given has three sentences.
sentences: 3

summarizers:
  - {method: lead, sentences: 1}
  - {method: lexrank, sentences: 1}
  - {method: expected-rouge, sentences: 1}
  - {name: extract, method: expected-rouge}
  - {name: flan, method: generate, <<: &flan {model: google/flan-t5-small, max_tokens: 48,
      prompt: "Summarize this abstract in one sentence.\n\n{text}"}}
  - {name: flan-after-extract, method: generate, extract: extract, <<: *flan}
topline: null

scoring:
  metrics: [support, entailment]
  rouge_score: false
  baselines: {summarization: [lead, flan]}
table:
  systems: [lead, lexrank, flan, flan-after-extract, expected-rouge]
  measures: [rouge1_f1, rouge2_f1, support, entailment, words]
