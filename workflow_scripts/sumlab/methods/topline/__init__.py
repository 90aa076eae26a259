"""The best extractive summary that a document allows."""
