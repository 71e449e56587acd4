"""Groups of like findings."""

from collections.abc import Hashable, Sequence

import numpy as np

from thrice.topics.clustering import cluster
from thrice.topics.scoring import Scores
from thrice.topics.vectors import Vectors


def discover(scores: Scores, rows: Sequence[int], pulls: Sequence[Hashable]) -> list[list[int]]:
    """Groups of two or more of the rows, which come in a fixed, shuffled order."""
    kept = np.array([row for row in rows if not scores.is_chat[row]], np.intp)
    if len(kept) < 2:
        return []
    wording = scores.wording[kept]
    vectors = Vectors(wording[:, np.unique(wording.indices)], scores.meaning[kept])
    return [kept[group].tolist() for group in cluster(vectors, np.arange(len(kept)))]
