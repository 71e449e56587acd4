"""The groups that findings fall into by their likeness."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from thrice.topics import catalogue
from thrice.topics.scoring import Scores
from thrice.topics.scoring.arrays import Integers, lengths, scaled, sparse_unit, squares
from thrice.topics.scoring.clustering import cluster
from thrice.topics.scoring.vectors import Vectors

CUT, PULL = 0.61, 0.8
# Without the model there is only wording. A pull would turn one phrase that findings share into a topic.
FOREIGN_CUT = 0.17
# What is usual in the window is judged as if it also held this many unrelated findings. Otherwise five findings on
# one subject would have nothing in common that is not usual.
BACKGROUND = 100


def discover(scores: Scores, rows: Sequence[int], pulls: Sequence[Hashable]) -> list[list[int]]:
    """Groups of two or more of the rows, which come in a fixed, shuffled order. `pulls` has every row's PR."""
    chosen = np.array(rows, np.intp)
    chosen = chosen[~scores.is_chat[chosen]]
    english, foreign = chosen[scores.is_english[chosen]], chosen[~scores.is_english[chosen]]
    groups = [english[group].tolist() for group in cluster(_unusual(scores.vectors, english), CUT, PULL)]
    groups += [foreign[group].tolist() for group in cluster(_unusual(scores.vectors, foreign), FOREIGN_CUT, pull=0)]
    return _joined_by_kind(groups, scores, pulls)


def _unusual(vectors: Vectors, rows: Integers) -> Vectors:
    """What sets each of the rows apart from the rest. A repository's subject and a bot's template say nothing."""
    meaning, wording = vectors.meaning[rows], vectors.wording[rows]
    size = len(rows) + BACKGROUND
    meaning_lengths, wording_lengths = lengths(meaning), np.sqrt(squares(wording))
    meaning -= meaning.sum(axis=0) / size
    meaning *= (meaning_lengths / lengths(meaning))[:, None]
    uses = np.bincount(wording.indices, minlength=wording.shape[1])
    rarities = np.sqrt(1 + np.log(size / (uses + 1)))
    # Among many findings, a term that only one uses is a detail. Among few, it may be what that one is about.
    rarities[uses == 1] *= BACKGROUND / size
    wording.data *= rarities.astype(np.float32)[wording.indices]
    return Vectors(meaning, scaled(sparse_unit(wording), wording_lengths))


def _joined_by_kind(groups: list[list[int]], scores: Scores, pulls: Sequence[Hashable]) -> list[list[int]]:
    """One mechanism prevents a kind of mistake however it is worded, unless the kind is broad."""
    narrow = {kind.id for kind in catalogue.load() if not kind.broad}
    joined: dict[str | int, list[int]] = defaultdict(list)
    for n, group in enumerate(groups):
        kind = scores.kind_of(group, pulls)
        joined[kind if kind and kind in narrow else n] += group
    return [sorted(group) for group in joined.values()]
