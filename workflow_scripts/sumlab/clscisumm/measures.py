"""The report's columns for the shared task's figures. Sweeps maximize a task's first."""

from sumlab.core.counts import Measure

SUMMARY_WORDS = 250  # the task's budget

LINKING = (
    Measure("sentence_f1", "F1"),
    Measure("pair_f1", "F1"),
    Measure("rougeSU4_f1", "ROUGE-SU4"),
    Measure("sentence_precision", "P", tested=False),
    Measure("sentence_recall", "R", tested=False),
    Measure("pair_precision", "P", tested=False),
    Measure("pair_recall", "R", tested=False),
    Measure("rouge_f1", "ROUGE-S*"),
    Measure("mrr", "MRR"),
    Measure("recall_at_5", "R@5", tested=False),
    Measure("span_length", "Sentences", tested=False),
)
FACETS = (
    Measure("facet_macro_f1", "Macro-F1"),
    Measure("facet_f1", "Micro-F1"),
    Measure("accuracy", "Accuracy"),
    Measure("majority_accuracy", "Majority's accuracy"),
    Measure("fallback_rate", "Fallback", tested=False),
)
OFFICIAL_SUMMARIES = (Measure("rougeSU*_f1", "ROUGE-SU*"),)
