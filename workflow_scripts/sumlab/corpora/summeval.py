"""SummEval: 100 news articles, with experts' ratings of 16 systems on four criteria."""

from sumlab.corpora._rated_summaries import RatedSummaries


class SummEval(RatedSummaries):
    folder = "SummEval"
    sha256 = "008f1639a3352f0248cac88b74ff431c27287a027a888902ef425a26005f0acf"
    citation = "Fabbri et al. (2021)"
