"""What `support` and `entailment` share: the evidence for each sentence of a summary."""
