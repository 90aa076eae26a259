# Summarizers that use a pretrained encoder, and BERTScore beside ROUGE. Needs `make install`.
# The models are small ones, for a CPU. With a GPU, add `gpu: true` and name larger ones.
study: neural
corpora:
  aclsum: {format: aclsum, validation: cross}
  scitldr: {format: scitldr}
seeds: [1]

summarizers:
  - lead
  - sumlab
  - expected-rouge
  - {name: expected-rouge-minilm, method: expected-rouge, embeddings: embeddings}
  - {name: pacsum-minilm, method: pacsum, embeddings: embeddings, earlier: [0, 0.3, 0.6]}
  - {method: bertsumext, epochs: 1, only_on: scitldr}

scoring:
  rouge_score: false
  metrics: [{metric: bertscore, model: distilbert/distilbert-base-uncased}]
  baselines: {summarization: [lead, expected-rouge]}
table: {measures: [rouge1_f1, rouge2_f1, rougeL_f1, bertscore_f1]}
