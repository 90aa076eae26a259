# The default study, which shows each stage once. studies/full.yaml has many more systems.
# A file given with --configfile overlays it: maps are merged, lists replaced.
# Paths are relative to the working directory. docs/config.md has more.

# Results go to results/<study>/. null names the study after its corpus.
study: null

corpus:
  # Your own corpus: a file or a folder, as docs/corpora.md lists them. null means ACLSum.
  path: null
  # aclsum, clscisumm, scisummnet, scitldr, klexikon, qmsum, fewsum, summeval, realsumm, qags-cnn,
  # qags-xsum, summedits, wice, citation-integrity, duc, topics, own, or a Python file.
  # null goes by the path.
  format: null
  # In place of a path: a data set on the Hugging Face hub as owner/name, or a clone's folder.
  hub: null
  # Its configuration, if it has several, and its branch, tag or commit. Write both in quotes.
  config: null
  revision: null
  # Your names for the fields id, text, summaries, split, title, query, sources and group, such as
  # {text: body}. Each may also be a column's number from 1, a pattern such as "summ*", a path into
  # nested fields such as article.body, or a list.
  columns: {}
  # Whether a list of texts under `summary` holds several `references`, or the `sentences` of one.
  # With null, such a list is an error.
  summary_lists: null
  # Of the corpus's text files, such as cp1252 or utf-16. null means UTF-8.
  encoding: null
  # With `find`, each paper gets as its citances the sentences in which the other papers cite it.
  citances: null
  # Read only this many documents of each set, for a quick trial.
  limit: null
  # false removes the abstract from each document.
  abstract: true
  # false keeps the corpus's texts out of the report and the bundle.
  # null goes by a built-in corpus's licence.
  shareable: null

# Several corpora in one study, by name, such as {news: {path: news.jsonl, words: 50}}. Each takes
# the keys of `corpus`, and may set its own language, words, sentences, validation, folds, topline,
# position, submissions, runs, published, scoring, rating and judgments.
corpora: {}

# A folder that is searched for CL-SciSumm before any download. null reads SUMLAB_MIRROR.
mirror: null
# An ISO 639-1 code or an English name. It picks the tokenizer, stemmer and stop words.
# null means English, and refuses a corpus that would lose its letters as English.
language: null
# The most words and the most sentences in a summary. A config that sets only one has no other limit.
words: 75
sentences: null
# Anything random runs once for each seed.
seeds: [1, 2, 3]
# cross trains on the train and validation splits together, and cross-validates over both.
# holdout trains on the train split alone and chooses on the validation split, as most papers do.
# null means holdout where the corpus has a validation split, its own or one that sumlab makes,
# and four training documents beside it. Otherwise it means cross.
validation: null
# Cross-validation folds, by document.
folds: 5
# Models and equations learn from at most this many documents: a fixed sample, by a hash of the ids.
training_documents: 10000
# Under holdout, the train split gets only the features and toplines that a model learns from.
# true makes them for all of it, for features/ and toplines/labels.parquet.
export_train: false
# false leaves the test set alone: the report shows cross-validation, and no final model is fitted.
score_test: true
# Documents a job. Results do not depend on it. null means 400 to 2,000, by the documents' length.
shard_size: null
# true gives each torch job a GPU, and asks a cluster for it. With false, no job uses one.
gpu: false

# Each list below holds methods; docs/methods.md has their parameters. An entry is a method's
# name, the path of a Python file, or a map with `method`, parameters and perhaps a `name`.
# With `corpora`, `train_on` names the one that a system learns from, and `only_on` the one it runs on.
# A list of values makes a sweep, chosen on the validation split, or one system for each value
# where the name holds {parameter}.
# A config that sets any of `linkers`, `facets` and `summarizers` has the other two empty. What its
# systems need is supplied, with the settings below for that name, and is not scored.

# Word vectors and feature tables. They are made only where a system below uses them.
vectors:
  - {method: word2vec, dimensions: 50}
  - {method: fasttext, dimensions: 50, skipgram: false, epochs: 3, buckets: 20000}
# The name of a study whose vectors are used, where they are the ones that this study would train.
vectors_from: null
features: [lexical, structure, njust, jadavpur]

# Task 1A: the sentences that each citance refers to.
linkers:
  - {method: bm25, span: [3, 4, 5]}
  - {method: njust, classifier: xgboost}
  - jadavpur

# Task 1B: each span's facets.
facets: [majority, njust, jadavpur]

# Task 2, and summarization of any document.
summarizers:
  - lead
  - lexrank
  # These run where the corpus has a query, or several sources.
  - query
  - lead-by-source
  - njust
  - jadavpur
  - sumlab
  - expected-rouge
  - {name: "ga-{position}-1gram", method: genetic, position: [eq4, learned1]}

# The best extract of each document against its human summaries. null leaves the stage out, which
# is an error if a system needs it.
topline:
  # rouge1 or rouge2.
  metric: rouge1
  # f1 or recall.
  measure: f1
  # Tied optima are listed up to this number; a document with more is flagged.
  max_optima: 100
  # The limit for one document, as work that takes about this long. It is the same on every machine.
  # Past it, the best set so far is kept and marked unproven.
  seconds: 60

# Equations in the position i and the length n, fitted to the toplines. A config that names its own
# systems has this stage only if one of them needs it, or if it sets this key.
position:
  # rate allows for how many documents reach a position; frequency is the paper's raw share.
  target: rate
  # held-out, or same-corpus: the paper's, which fits and tests on the same documents.
  protocol: held-out
  # gplearn's programs in a generation, and its number of generations.
  population: 400
  generations: 10
  # Your own equations by name, such as {mine: "1 / (i + 2)"}.
  formulas: {}

# Runs to write in the shared task's format, each {name, linker, facets, summarizer}.
submissions: []
# Other systems' CL-SciSumm runs to score and test beside ours, as {name: folder}.
runs: {}
# Figures from papers, shown as marked rows among the test set's summarizers, such as
# [{name: MatchSum, source: Cachola et al. 2020, rouge1_f1: 0.427, rouge2_f1: 0.200}].
published: []

scoring:
  # Stem words before ROUGE counts them.
  stem: true
  # A file of words that ROUGE leaves out, or `corpus` for the shared task's own list.
  stopwords: null
  # A folder with WordNet's lists of irregular forms, which are looked up before stemming.
  exceptions: null
  # perl keeps only a to z and 0 to 9, as ROUGE-1.5.5 does, and unicode keeps every script.
  # null means perl for English, and otherwise unicode.
  tokenizer: null
  # Cut summaries and references to this many words, as ROUGE's -l does.
  max_words: null
  # With several references: average sums their counts, as ROUGE's -f A does; best takes the one with
  # the best recall, as -f B does; best-f1 the one with the best F1, for each metric; best-rouge1
  # the one with the best ROUGE-1 F1, for all metrics; mean averages the scores against each.
  references: average
  # documents averages each document's score; pooled sums the counts first.
  average: documents
  # How references and written summaries are cut into sentences, for ROUGE-L: detect finds them,
  # lines takes each line as one, and none takes every text as one sentence.
  sentence_breaks: detect
  # Remove a chat model's reasoning, preamble, closing offer and Markdown marks from written and
  # imported summaries. A warning counts the summaries that had any.
  clean: true
  # Also score English summaries as the rouge-score package does.
  rouge_score: true
  # Metrics beside ROUGE. An entry is a metric's name, the path of a Python file, or a map with
  # `metric` and parameters.
  metrics: []
  # The measure that a summarizer's sweep is chosen by, and that ranks the report's tables.
  objective: rouge2_f1
  # A column of the corpus, or `length`. The summarizers are also compared for each of its values.
  by: null
  # Bootstrap samples for an interval. A paired test draws ten times as many.
  resamples: 1000
  # Every system of a task is tested against each of these. If the study has none of them, its
  # first system serves.
  baselines:
    linking: [bm25]
    facets: [majority]
    summarization: [lead, mmr, abstract]

# The table of summarizers for your paper, report/tables/paper-summarization.tex.
table:
  # Its rows, in order. Empty means all, with a large grid as its best member. Published rows and
  # the topline always follow.
  systems: []
  # Its columns, such as [rouge1_f1, bertscore_f1, words]. Empty means ROUGE-1, -2 and -L, the
  # objective, and the length.
  measures: []

# The target `rating` writes a blind sheet of summaries for people to rate. docs/judgments.md has more.
rating:
  # Empty means all summarizers.
  systems: []
  # How many are drawn.
  documents: 30
  # Each gets a column. A filled sheet may have no other column of numbers.
  criteria: [relevance]
  # The lowest and the highest rating. The sheet shows it, and a rating outside it is an error.
  scale: [1, 5]
  # Of the filled sheets, such as cp1252. null means UTF-8.
  encoding: null
# The filled sheet, or a list of them.
judgments: []
