"""Rows of features, part sparse and part dense."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Sparse = Any  # scipy ships no types.

BATCH = 2048  # Rows at a time, wherever a product of all of them would be large.
_FAINT = 0.003
_COMMON = 0.002  # The share of pairs of rows that both have a term.


@dataclass(frozen=True)
class Vectors:
    terms: Sparse
    dense: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Rows | slice) -> "Vectors":
        return Vectors(self.terms[rows], self.dense[rows])

    def against(self, other: "Vectors") -> Floats:
        """The dot product of each row with each of the other's."""
        # A few common terms would make most of the work of a sparse product, so they join the dense one.
        common = _uses(self.terms) * _uses(other.terms) > _COMMON * len(self) * len(other)
        ours, theirs = (np.hstack([each.dense, each.terms[:, common].toarray()]) for each in (self, other))
        products: Floats = ours @ theirs.T
        products += (self.terms[:, ~common] @ other.terms[:, ~common].T).toarray()
        return products

    def nearest(self, rows: Rows, others: "Vectors") -> tuple[Rows, Floats]:
        """For each of the rows, the one of the others that it is most like, and how like."""
        nearest, likeness = np.empty(len(rows), np.intp), np.empty(len(rows), np.float32)
        for start in range(0, len(rows), BATCH):
            batch = slice(start, start + BATCH)
            products = self[rows[batch]].against(others)
            nearest[batch], likeness[batch] = products.argmax(axis=1), products.max(axis=1)
        return nearest, likeness

    def normalise(self) -> "Vectors":
        """Scales each row to length one, in place."""
        squares = np.einsum("ij,ij->i", self.dense, self.dense) + self.terms.power(2).sum(axis=1)
        factors = 1 / np.maximum(np.sqrt(squares), 1e-6)
        np.multiply(self.dense, factors[:, None], out=self.dense)
        scale_rows(self.terms, factors)
        return self

    def means(self, weights: Sparse) -> "Vectors":
        """A weighted sum of the rows for each row of `weights`."""
        terms = weights @ self.terms
        # A mean has every term of every member. The faint ones cost most of the time and change little.
        terms.data[terms.data < _FAINT] = 0
        terms.eliminate_zeros()
        return Vectors(terms, weights @ self.dense)

    def centres(self, weights: Sparse) -> "Vectors":
        return self.means(weights).normalise()


def _uses(terms: Sparse) -> Rows:
    return np.bincount(terms.indices, minlength=terms.shape[1])


def averages(groups: list[Rows], width: int) -> Sparse:
    """Weights that average each group's rows."""
    sizes = np.array([len(rows) for rows in groups], np.intp)
    columns = np.concatenate([np.empty(0, np.intp), *groups])
    weights = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    return sparse.csr_array((weights, columns, np.r_[0, np.cumsum(sizes)]), shape=(len(groups), width))


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
    return scaled


def scale_rows(rows: Sparse, factors: Floats) -> Sparse:
    """In place."""
    rows.data *= np.repeat(factors, np.diff(rows.indptr))
    return rows
