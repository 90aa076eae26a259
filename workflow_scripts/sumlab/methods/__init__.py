"""Methods: their base classes, the runner, the models that they share, and a folder a family."""
