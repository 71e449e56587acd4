"""Groups of like findings, in time and memory that grow in step with their number."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from thrice.topics.vectors import Floats, Rows, Vectors, averages

NEIGHBOURS = 7
PULL = 0.5  # How far a finding moves towards a neighbour, for each unit of likeness above the floor.
PULL_FLOOR = 0.12
CUT = 0.57  # The least average likeness within a group, once findings have moved.
CUT_UNMOVED = 0.4  # Or before they have.
JOIN = 0.4  # The least likeness to a group's centre, for a finding outside the sample.
SAMPLE = 3000
BLOCK = 750


def cluster(vectors: Vectors, rows: Rows) -> list[Rows]:
    """Groups of two or more of the rows. Every pair is compared only in the sample, which is the first rows."""
    groups = _exactly(vectors, rows[:SAMPLE])
    if len(rows) <= SAMPLE:
        return groups
    loose = np.setdiff1d(rows, np.concatenate([rows[:0], *groups]))
    if groups:
        nearest, likeness = vectors.nearest(loose, vectors.centres(averages(groups, len(vectors))))
        joins = likeness >= JOIN
        joiners, targets = loose[joins], nearest[joins]
        for joined in _by_label(targets):
            groups[targets[joined[0]]] = np.union1d(groups[targets[joined[0]]], joiners[joined])
        # Findings of a kind that the sample missed tend to be nearest to one centre, and so share a block.
        loose = loose[~joins][np.argsort(nearest[~joins], kind="stable")]
    for block in np.array_split(loose, len(loose) // BLOCK + 1):
        groups += _exactly(vectors, np.sort(block))
    return groups


def _exactly(vectors: Vectors, rows: Rows) -> list[Rows]:
    if len(rows) < 2:
        return []
    chosen = vectors[rows]
    likeness = _smoothed(chosen.against(chosen))
    tree = linkage(np.maximum(1 - squareform(likeness, checks=False), 0), "average")
    labels = _reassigned(likeness, fcluster(tree, 1 - CUT, "distance") - 1)
    return [rows[members] for members in _by_label(labels) if len(members) > 1]


def _smoothed(likeness: Floats) -> Floats:
    """Likeness after each finding moves towards its nearest neighbours: what they share grows, and details fade.

    The argument is overwritten.
    """
    size = len(likeness)
    count = min(NEIGHBOURS + 1, size)
    nearest = np.concatenate(
        [np.argpartition(part, -count)[:, -count:] for part in np.array_split(likeness, size // 256 + 1)]
    )
    rows = np.arange(size)[:, None]
    pulls = PULL * np.maximum(likeness[rows, nearest] - PULL_FLOOR, 0) * (nearest != rows)
    moves = sparse.csr_array((pulls.ravel(), nearest.ravel(), np.arange(size + 1) * count), shape=likeness.shape)
    moves = moves + sparse.eye_array(size, dtype=np.float32)
    moved: Floats = moves @ (moves @ likeness).T
    lengths = np.sqrt(np.maximum(moved.diagonal(), 1e-6))
    moved /= lengths
    moved /= lengths[:, None]
    # Where a reviewer repeats a template, all neighbours are copies and moving brings nothing closer.
    likeness *= CUT / CUT_UNMOVED
    np.maximum(moved, likeness, out=moved)
    return moved


def _reassigned(likeness: Floats, labels: Rows) -> Rows:
    """Each finding goes to the group that it is most like, or to none. Linkage alone never undoes an early join."""
    rows = np.arange(len(labels))
    totals = (sparse.csr_array((np.ones(len(rows), np.float32), (labels, rows))) @ likeness).T
    totals[rows, labels] -= likeness.diagonal()
    others = np.tile(np.bincount(labels).astype(np.float32), (len(rows), 1))
    others[rows, labels] -= 1
    # One chance likeness should not outweigh a whole group, so small groups are marked down.
    best = (totals / (others + 0.5)).argmax(axis=1)
    fits = totals[rows, best] >= CUT * np.maximum(others[rows, best], 1)
    # A finding that stood alone cannot be joined: it may itself be leaving.
    chosen = np.where(np.bincount(labels)[best] > 1, best, labels)
    return np.where(fits, chosen, len(rows) + rows)


def _by_label(labels: Rows) -> list[Rows]:
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []
