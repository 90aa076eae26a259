"""QAGS: 239 summaries of XSum articles, with people's judgments of their facts."""

from sumlab.corpora._rated_summaries import RatedSummaries


class QagsXsum(RatedSummaries):
    folder = "QAGS_XSUM"
    sha256 = "9a49d4b689b093380dfb8627327ce94c8ef1af91cde9cc4ddd0f293b1ac17733"
    citation = "Wang et al. (2020)"
    has_references = False  # the file repeats the article in their place
