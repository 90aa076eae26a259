"""The model behind `expected-rouge`: the chance of each n-gram to be in a reference, and the search
for the sentences with the best expected ROUGE."""
