"""Claims set against a text: a paper's citances, and the sentences of a summary."""
