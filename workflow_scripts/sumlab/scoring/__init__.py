"""ROUGE, the shared task's measures, and the statistics over them."""
