# Every model and input of NJUST 2020. It borrows the vectors of a finished clscisumm study.
study: njust-grid
corpus: {format: clscisumm}
words: 250
seeds: [1]
# The paper's own protocols have their own splits; these folds are for whole papers.
folds: 2
# A hundred models are compared here, so the test set stays out of it.
score_test: false
vectors_from: clscisumm

vectors:
  - word2vec
  - {method: fasttext, epochs: 3}
  - bert

linkers:
  - bm25
  - njust
  - {name: njust-mlp-word2vec, method: njust, vectors: word2vec}
  - name: njust-{classifier}
    method: njust
    classifier: [svm, naive-bayes, knn, tree, forest, xgboost]
  - {name: "njust-ratio{negatives}", method: njust, negatives: [3, 9]}
  - {name: "njust-xgboost-ratio{negatives}", method: njust, classifier: xgboost, negatives: [3, 9]}
  # Evidence on the gaps to the published figures: easier negatives, and longer training.
  - name: njust-{classifier}-random
    method: njust
    classifier: [mlp, svm, tree, forest, xgboost]
    sampling: random
  - {name: njust-mlp-word2vec-random, method: njust, vectors: word2vec, sampling: random}
  - {name: njust-60-epochs, method: njust, epochs: 60}

facets:
  - majority
  # The paper's best, under the name that its published figure goes by.
  - njust
  - name: njust-{input}-{classifier}
    method: njust
    input: [onehot-citance, onehot-both, tf-citance, tf-both]
    classifier: &classifiers [svm, naive-bayes, knn, tree, forest, xgboost, lightgbm]
  - name: njust-{vectors}-{input}-{classifier}
    method: njust
    vectors: [fasttext, bert]
    input: [pair, difference, product, all]
    classifier: *classifiers
  - name: njust-{vectors}-{network}
    method: njust-deep
    vectors: [fasttext, bert]
    network: [lstm, rnn, mlp]

topline: null
