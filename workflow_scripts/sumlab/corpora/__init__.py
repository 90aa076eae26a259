"""Readers that turn each corpus into the same few tables."""
