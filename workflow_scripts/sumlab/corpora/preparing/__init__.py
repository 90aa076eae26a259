"""From a corpus to the corpus tables."""
