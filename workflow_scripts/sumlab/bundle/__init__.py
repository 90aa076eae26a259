"""A study's supplement: plain text from which anyone can compute the paper table again."""
