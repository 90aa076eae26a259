"""The functions for notebooks and scripts. Each command parses, calls one of these and prints."""
