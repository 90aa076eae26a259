"""Finding plug-ins, running them, and storing their models and predictions."""
