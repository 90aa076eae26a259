"""QAGS: 235 summaries of CNN/DailyMail articles, with people's judgments of their facts."""

from sumlab.corpora._rated_summaries import RatedSummaries


class QagsCnn(RatedSummaries):
    folder = "QAGS_CNN"
    sha256 = "51deeef7dd0b181ac4072db234e41cb128b44ee42854a71d01d37371f5b53289"
    citation = "Wang et al. (2020)"
    has_references = False  # the file repeats the article in their place
