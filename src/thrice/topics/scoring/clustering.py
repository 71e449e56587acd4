"""Clusters of like vectors, in time and memory that grow in step with their number."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from thrice.topics.scoring.arrays import Floats, Integers, batches
from thrice.topics.scoring.vectors import Vectors

NEIGHBOURS = 10
PULL_FLOOR = 0.18
JOIN = 0.3  # The least average likeness to a group, for a finding outside the sample.
SAMPLE = 3000
BLOCK = 750


def cluster(vectors: Vectors, cut: float, pull: float) -> list[Integers]:
    """Groups of two or more rows, whose average likeness is at least `cut` once each row has moved.

    `pull` is how far a row moves towards a neighbour, for each unit of likeness above the floor.
    Every pair is compared only in the sample, which is the first rows.
    """
    rows = np.arange(len(vectors))
    groups = _exactly(vectors, rows[:SAMPLE], cut, pull)
    if len(rows) <= SAMPLE:
        return groups
    loose = np.setdiff1d(rows, np.concatenate([rows[:0], *groups]))
    if groups and len(loose):
        nearest, likeness = _nearest(vectors, loose, vectors.means(groups))
        joins = likeness >= JOIN
        joiners, targets = loose[joins], nearest[joins]
        for joined in _by_label(targets):
            groups[targets[joined[0]]] = np.union1d(groups[targets[joined[0]]], joiners[joined])
        # Findings of a kind that the sample missed tend to be nearest to one group, and so share a block.
        loose = loose[~joins][np.argsort(nearest[~joins], kind="stable")]
    for block in np.array_split(loose, len(loose) // BLOCK + 1):
        groups += _exactly(vectors, np.sort(block), cut, pull)
    return groups


def _nearest(vectors: Vectors, rows: Integers, others: Vectors) -> tuple[Integers, Floats]:
    """For each of the rows, the one of the others that it is most like, and how like."""
    nearest, likeness = np.empty(len(rows), np.intp), np.empty(len(rows), np.float32)
    for batch in batches(len(rows)):
        to_each = vectors[rows[batch]].against(others)
        nearest[batch], likeness[batch] = to_each.argmax(axis=1), to_each.max(axis=1)
    return nearest, likeness


def _exactly(vectors: Vectors, rows: Integers, cut: float, pull: float) -> list[Integers]:
    if len(rows) < 2:
        return []
    chosen = vectors[rows]
    likeness = chosen.against(chosen)
    if pull:
        likeness = _smoothed(likeness, pull)
    tree = linkage(np.maximum(1 - squareform(likeness, checks=False), 0), "average")
    labels = fcluster(tree, 1 - cut, "distance")
    return [rows[members] for members in _by_label(labels) if len(members) > 1]


def _smoothed(likeness: Floats, pull: float) -> Floats:
    """Likeness after each row moves towards its nearest neighbours: what they share grows, and details fade."""
    size = len(likeness)
    count = min(NEIGHBOURS + 1, size)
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
