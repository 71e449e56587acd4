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
_FAINT = 0.005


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
        products: Floats = self.dense @ other.dense.T
        products += (self.terms @ other.terms.T).toarray()
        return products

    def normalise(self) -> "Vectors":
        """Scales each row to length one, in place."""
        squares = np.einsum("ij,ij->i", self.dense, self.dense) + self.terms.power(2).sum(axis=1)
        factors = 1 / np.maximum(np.sqrt(squares), 1e-6)
        np.multiply(self.dense, factors[:, None], out=self.dense)
        scale_rows(self.terms, factors)
        return self

    def centres(self, weights: Sparse) -> "Vectors":
        """A weighted sum of the rows for each row of `weights`, of length one."""
        centres = Vectors(weights @ self.terms, weights @ self.dense).normalise()
        # A centre has every term of every member. The faint ones cost most of the time and change little.
        centres.terms.data[centres.terms.data < _FAINT] = 0
        centres.terms.eliminate_zeros()
        return centres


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
