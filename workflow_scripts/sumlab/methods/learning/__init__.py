"""Learning code that several methods share."""
