"""Extractive and citation-based summarization experiments. See docs/api.md for the public names."""

__version__ = "0.1.0"
