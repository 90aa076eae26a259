# The models that come with sumlab. `make pretrained` runs this and copies them into the package.
# The linker and the summarizer are those of clscisumm.yaml, without the neural features.
study: pretrained
corpus: {format: clscisumm}
words: 250
seeds: [1]

linkers: [{method: sumlab, threshold_folds: 4}]
# facets.yaml chose this one by cross-validation.
facets: [{method: sumlab, rule: micro, c: 1}]
summarizers: [{name: sumlab, method: expected-rouge, bigrams: 1}]
topline: null

scoring: {stopwords: corpus, average: pooled, rouge_score: false}
