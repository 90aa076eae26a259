"""The one evaluator: summaries, examples and metrics go in, and a comparison comes out."""
