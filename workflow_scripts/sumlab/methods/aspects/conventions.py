"""How papers of any field word their aspects. The model knows only computational linguistics.

Nothing here is learned. Each convention moves a sentence's log odds for the three aspects.
"""

import re

import numpy as np

from sumlab.core.documents import Array
from sumlab.methods.aspects.features import Paper
from sumlab.methods.learning.linear import sigmoid

_GAP = re.compile(
    r"\b(unknown|unclear|unexplored|un(der)?studied|poorly|little|lack\w*|absence|gaps?|confounded"
    r"|controversial|(no|few) (\w+ )?(data|stud\w+|evidence)|not (yet|been|well|known)|hampered"
    r"|limit(s|ed|ing|ation)|hinder\w*|remains? (to be|elusive|open)|(low|poor) \w+ility)\b",
    re.I,
)
_OWN_WORK = re.compile(r"\b(we|our|here|(this|present) (paper|work|study|article))\b", re.I)
_PROCEDURE = re.compile(
    r"\b(was|were|is|are) (\w+ly )?(carried out|performed|conducted|applied|used|measured|assessed"
    r"|monitored|collected|analy[sz]ed|recruited|randomi[sz]ed|assigned|evaluated|proposed)\b",
    re.I,
)
_FINDING = re.compile(
    r"\b(found|find|show(s|ed)?|demonstrat\w+|reveal\w*|indicat(es?|ed|ing)|suggest\w*|conclude"
    r"|(have|were) identified|estimated that|evidence|outperform\w*|significant(ly)?|differed"
    r"|(increas|decreas|reduc|improv|lower|elevat|revers|enhanc)ed|associated with)\b",
    re.I,
)
_FIGURE = re.compile(r"\d ?(%|percent|points|-?fold|times)|\bp ?[<=]", re.I)
_OUTLOOK = re.compile(r"\b(future|needed|further (work|research|stud\w+))\b", re.I)


def adjusted(chances: Array, sentences: list[str], paper: Paper) -> Array:
    """`chances` is (sentences, aspects), for the problem, the approach and the outcome."""

    def has(pattern: re.Pattern[str]) -> Array:
        return np.array([bool(pattern.search(sentence)) for sentence in sentences])

    in_abstract = paper.roles[:, 0]
    is_own = has(_OWN_WORK) | has(_PROCEDURE)
    # What an abstract says after it has turned to the paper's own work.
    is_report = in_abstract & (np.cumsum(is_own & in_abstract) > 0)
    ends_abstract = in_abstract & (np.cumsum(in_abstract) == in_abstract.sum())
    conventions = [
        (in_abstract, (0.7, 0.7, 0.7)),  # it was written to be read alone
        (has(_GAP), (1.8, 0, 0)),
        (~is_own, (0, -1.2, 0)),
        (has(_PROCEDURE) & ~has(_FINDING), (0, 0.7, -2)),
        (has(_FINDING) & is_report, (0, -0.5, 1.5)),
        (has(_FIGURE), (0, 0, 0.7)),
        (ends_abstract & ~has(_OUTLOOK), (0, 0, 1)),
        (has(_OUTLOOK), (0, -1, -1)),
    ]
    chances = np.clip(chances, 1e-9, 1 - 1e-9)
    shifts = sum(np.outer(holds, shift) for holds, shift in conventions)
    return sigmoid(np.log(chances / (1 - chances)) + shifts)
