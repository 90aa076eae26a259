"""From a config to the systems that a study runs. Nothing here imports a scientific library."""
