"""Text as sentences, words and vectors, and the counting behind ROUGE."""
