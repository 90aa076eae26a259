"""Fills numba's cache, or parallel jobs would each compile the same code."""

import sumlab

if __name__ == "__main__":
    sentences = ["Red fox runs.", "Blue owl flies."]
    sumlab.rouge("red fox", "red owl")
    sumlab.find_topline(sentences, "red owl", 3)
    sumlab.summarize([sumlab.Document("d", sentences)], "genetic", words=3)
