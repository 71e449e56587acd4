"""The groups that findings fall into by their likeness."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from thrice.topics import catalogue
from thrice.topics.scoring import Scores
from thrice.topics.scoring.arrays import (
    Integers,
    Rows,
    batches,
    lengths,
    pruned,
    scaled,
    sparse_unit,
    squares,
    unit,
    with_data,
)
from thrice.topics.scoring.clustering import SAMPLE, cluster
from thrice.topics.scoring.vectors import Vectors, VectorsOf

CUT, PULL = 0.65, 0.8  # See `cluster`.
# Without the model there is only wording. A pull would turn one phrase that findings share into a topic.
FOREIGN_CUT = 0.17
# What is usual in the window is judged as if it also held this many unrelated findings. Otherwise five findings on
# one subject would have nothing in common that is not usual.
BACKGROUND = 100
FAINT = 0.03  # A term with less weight in a finding is left out, for speed.


def discover(scores: Scores, rows: Sequence[int], pulls: Sequence[Hashable]) -> list[list[int]]:
    """Groups of two or more of the rows, which come in a fixed, shuffled order. `pulls` has every row's PR."""
    chosen = np.array(rows, np.intp)
    chosen = chosen[~scores.is_chat[chosen]]
    english, foreign = chosen[scores.is_english[chosen]], chosen[~scores.is_english[chosen]]
    groups = cluster(english, _unusual(scores, english), CUT, PULL)
    groups += cluster(foreign, _unusual(scores, foreign), FOREIGN_CUT, pull=0)
    return _joined_by_kind([group.tolist() for group in groups], scores, pulls)


def _unusual(scores: Scores, window: Integers) -> VectorsOf:
    """What sets a finding apart from the window's others. A repository's subject and a bot's template say nothing."""
    size = len(window) + BACKGROUND
    usual = scores.vectors(window[:SAMPLE]).meaning.sum(axis=0) / (len(window[:SAMPLE]) + BACKGROUND)
    uses = np.zeros(scores.wording.shape[1], np.int32)
    for batch in batches(len(window)):
        np.add.at(uses, scores.wording[window[batch]].indices, np.int32(1))
    rarities = np.sqrt(1 + np.log(size / (uses + 1))).astype(np.float32)
    # Among many findings, a term that only one uses is a detail. Among few, it may be what that one is about.
    rarities[uses == 1] *= BACKGROUND / size

    def vectors_of(rows: Rows) -> Vectors:
        meaning, wording = scores.vectors(rows)
        weighted = sparse_unit(with_data(wording, wording.data * rarities[wording.indices]))
        return Vectors(
            unit(meaning - usual) * lengths(meaning)[:, None],
            pruned(scaled(weighted, np.sqrt(squares(wording))), FAINT),
        )

    return vectors_of


def _joined_by_kind(groups: list[list[int]], scores: Scores, pulls: Sequence[Hashable]) -> list[list[int]]:
    """One mechanism prevents a kind of mistake however it is worded, unless the kind is broad."""
    narrow = {kind.id for kind in catalogue.load() if not kind.broad}
    joined: dict[str | int, list[int]] = defaultdict(list)
    for n, group in enumerate(groups):
        kind = scores.clear_kind(group, pulls)
        joined[kind if kind and kind in narrow else n] += group
    return [sorted(group) for group in joined.values()]
