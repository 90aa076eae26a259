"""Equations for how a sentence's position bears on its being in the best summary."""
