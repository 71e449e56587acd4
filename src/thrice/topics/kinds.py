"""Whether a group of findings is one of the catalogue's kinds."""

import numpy as np

from thrice.topics.vectors import Floats

LIKELY_SCORE = 0.25
CLEAR_SCORE = 0.4
CLEAR_LEAD = 0.1
CLEAR_AGREEMENT = 0.7


def match_kind(scores: Floats, member_scores: Floats, shares: Floats) -> tuple[int | None, int | None]:
    """The kind that the group clearly is, and the kind that it is likely to be. Either may be none."""
    second, best = np.argsort(scores)[-2:].tolist()
    if scores[best] < LIKELY_SCORE:
        return None, None
    agreement = shares[member_scores.argmax(axis=1) == best].sum()
    clear = scores[best] >= CLEAR_SCORE and scores[best] - scores[second] >= CLEAR_LEAD and agreement >= CLEAR_AGREEMENT
    return best if clear else None, best
