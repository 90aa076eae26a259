"""The parts of `structured`, which finds a paper's problem, approach and outcome."""

# Each part of a structured summary, with ACLSum's name for that aspect.
ASPECTS = {"problem": "challenge", "approach": "approach", "outcome": "outcome"}
