"""CL-SciSumm's topics, submission files and scorers."""
