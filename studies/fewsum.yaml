# FewSum: one summary of a product's eight reviews.
corpus: {format: fewsum}

summarizers: [lead, lead-by-source, random, lexrank, mmr, sumbasic, expected-rouge]

scoring: {baselines: {summarization: [lead-by-source, lexrank]}}
