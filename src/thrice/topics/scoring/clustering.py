"""Clusters of like vectors, in time and memory that grow in step with their number."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from thrice.topics.scoring.arrays import Floats, Integers, batches, pruned, scaled, squares
from thrice.topics.scoring.vectors import Vectors, VectorsOf, means

NEIGHBOURS = 10  # Or one row in a hundred if that is more, since a habit grows with the window.
PULL_FLOOR = 0.18
CLOSE = 0.5  # Rows that are so alike need no moving. Among many copies they get none, since each has only copies near.
JOIN = 0.4  # The least likeness to a group's centre, for a finding outside the sample.
FAINT_IN_GROUP = 0.01
SAMPLE = 2000
BLOCK = 500


def cluster(rows: Integers, vectors_of: VectorsOf, cut: float, pull: float) -> list[Integers]:
    """Groups of two or more rows, whose average likeness is at least `cut` once each row has moved.

    `pull` is how far a row moves towards a neighbour, for each unit of likeness above the floor.
    Every pair is compared only in the sample, which is the first rows.
    """
    groups = _exactly(rows[:SAMPLE], vectors_of, cut, pull)
    if len(rows) <= SAMPLE:
        return groups
    loose = rows[~np.isin(rows, np.concatenate([rows[:0], *groups]))]
    if groups:
        nearest, likeness = _nearest(loose, groups, vectors_of)
        joins = likeness >= JOIN
        joiners, targets = loose[joins], nearest[joins]
        for joined in _by_label(targets):
            groups[targets[joined[0]]] = np.union1d(groups[targets[joined[0]]], joiners[joined])
        # Findings of a kind that the sample missed tend to be nearest to one group, and so share a block.
        loose = loose[~joins][np.argsort(nearest[~joins], kind="stable")]
    for block in np.array_split(loose, len(loose) // BLOCK + 1):
        groups += _exactly(block, vectors_of, cut, pull)
    return groups


def _nearest(rows: Integers, groups: list[Integers], vectors_of: VectorsOf) -> tuple[Integers, Floats]:
    """For each of the rows, the group that it is most like, and how like."""
    meaning, wording = means(groups, vectors_of)
    # At its own length, a wide group's centre would lose every row to a pair of near copies.
    stretch = ((meaning**2).sum(axis=1) + squares(wording)) ** -0.5
    centres = Vectors(meaning * stretch[:, None], scaled(pruned(wording, FAINT_IN_GROUP), stretch).tocsc())
    nearest, likeness = np.empty(len(rows), np.intp), np.empty(len(rows), np.float32)
    for batch in batches(len(rows)):
        to_each = vectors_of(rows[batch]).against(centres)
        nearest[batch], likeness[batch] = to_each.argmax(axis=1), to_each.max(axis=1)
    return nearest, likeness


def _exactly(rows: Integers, vectors_of: VectorsOf, cut: float, pull: float) -> list[Integers]:
    if len(rows) < 2:
        return []
    vectors = vectors_of(rows)
    likeness = vectors.against(vectors)
    if pull:
        likeness = np.maximum(_smoothed(likeness, pull), likeness + (cut - CLOSE))
    tree = linkage(np.maximum(1 - squareform(likeness, checks=False), 0), "average")
    return [rows[members] for members in _by_label(fcluster(tree, 1 - cut, "distance")) if len(members) > 1]


def _smoothed(likeness: Floats, pull: float) -> Floats:
    """Likeness after each row moves towards its nearest neighbours: what they share grows, and details fade."""
    size = len(likeness)
    count = min(max(NEIGHBOURS, size // 100) + 1, size)
    nearest = np.concatenate(
        [np.argpartition(part, -count)[:, -count:] for part in np.array_split(likeness, size // 256 + 1)]
    )
    rows = np.arange(size)[:, None]
    pulls = pull * np.maximum(likeness[rows, nearest] - PULL_FLOOR, 0) * (nearest != rows)
    moves = sparse.csr_array((pulls.ravel(), nearest.ravel(), np.arange(size + 1) * count), shape=likeness.shape)
    moves = moves + sparse.eye_array(size, dtype=np.float32)
    moved: Floats = moves @ (moves @ likeness).T
    lengths = np.sqrt(np.maximum(moved.diagonal(), 1e-6))
    moved /= lengths
    moved /= lengths[:, None]
    return moved


def _by_label(labels: Integers) -> list[Integers]:
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []
