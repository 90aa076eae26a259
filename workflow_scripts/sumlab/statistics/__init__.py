"""From counts to figures, with intervals and paired tests."""
