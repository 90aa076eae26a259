"""Metrics for summaries."""
