"""REALSumm: 100 news articles, with people's judgments of the content that 24 systems cover."""

from sumlab.corpora._rated_summaries import RatedSummaries


class RealSumm(RatedSummaries):
    folder = "REALSumm"
    sha256 = "1f9c97d27e8fe3ade81f76ea33dc6d3b5b333a602b1c568130306039bd701942"
    citation = "Bhandari et al. (2020)"
