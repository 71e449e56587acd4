"""The model's reading of each finding. It depends on that finding's title, text and path alone."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from thrice.topics import words
from thrice.topics.scoring import weights
from thrice.topics.scoring.arrays import Floats, Rows, Sparse, averages, batches, sparse_unit, unit, with_data
from thrice.topics.scoring.terms import COLUMNS, STEM_COLUMNS, Text, column, count_terms, passage

MEANING = 0.5  # The model's share of likeness. The rest is wording, since each repository has habits of its own.
BELONGS = 0.5
COHESIVE = 0.3
NEIGHBOURLY = 0.25
CLEAR_KIND = 0.45
LIKELY_KIND = 0.3
SURELY_CHAT = 0.4


class Measure(NamedTuple):
    """How well a group holds together, and what it is about."""

    likeness: list[float]  # Of each member to the group.
    cohesion: float  # The average likeness of two members.
    kind: str | None  # On a clear match.
    likely_kind: str | None


def score(findings: Sequence[Text]) -> "Scores":
    return Scores(findings, weights.load(weights.FILE))


class Scores:
    """Rows are places in `findings`."""

    def __init__(self, findings: Sequence[Text], model: weights.Weights) -> None:
        self._findings, self._model = findings, model
        self.kinds: list[str] = model.labels.tolist()
        self.terms = sparse.vstack([sparse.csr_array((0, COLUMNS), dtype=np.float32), *count_terms(findings)], "csr")
        self.shares = np.zeros(COLUMNS, np.float32)
        self.shares[model.columns] = model.shares
        self._weights = (1 - np.log(self.shares + 1e-4)).astype(np.float32)
        self._weights[STEM_COLUMNS:] *= 0.5
        self._weights[[column(stem) for stem in words.stems(list(words.FILLERS))]] = 0
        self.meaning = unit(self.terms[:, model.columns] @ (model.vectors * model.scales[:, None]))
        self.is_chat = self.kind_scores(range(len(findings)))[:, self.kinds.index(weights.CHAT)] >= SURELY_CHAT

    def kind_scores(self, rows: Rows) -> Floats:
        found: Floats = special.softmax(self.meaning[_at(rows)] @ self._model.to_labels + self._model.biases, axis=1)
        return found

    def measure(self, groups: Sequence[Rows], pulls: Sequence[Hashable]) -> list[Measure]:
        """`pulls` has the pull request of each row. No group's figures depend on the other groups."""
        centre = np.zeros(COLUMNS, np.float32)
        return [self._measure(rows, _says([pulls[row] for row in rows]), centre) for rows in groups]

    def _measure(self, rows: Rows, says: Floats, centre: Floats) -> Measure:
        if not len(rows):
            return Measure([], 1.0, None, None)
        meaning, wording = self.meaning[_at(rows)], self._wording(rows)
        np.add.at(centre, wording.indices, wording.data * np.repeat(says, np.diff(wording.indptr)))
        to_all = MEANING * meaning @ (says @ meaning) + (1 - MEANING) * (wording @ centre)
        centre[wording.indices] = 0
        total, own = float(says @ to_all), float(says @ says)
        mean = says @ self.kind_scores(rows)
        kind = self.kinds[mean.argmax()]
        share = 0 if kind in ("x", "-", "house") else mean.max()
        return Measure(
            likeness=(to_all / max(total, 1e-6) ** 0.5).clip(0, 1).astype(float).round(3).tolist(),
            cohesion=(total - own) / (1 - own) if len(rows) > 1 else 1.0,
            kind=kind if share >= CLEAR_KIND else None,
            likely_kind=kind if share >= LIKELY_KIND else None,
        )

    def group_likeness(self, groups: Sequence[Rows], others: Sequence[Rows], among: "Scores | None" = None) -> Floats:
        (a, b), (c, d) = self._means(groups), (among or self)._means(others)
        found: Floats = MEANING * a @ c.T + (1 - MEANING) * (b @ d.T).toarray()
        return found

    def closeness(self, rows: Rows, groups: Sequence[Rows], among: "Scores | None" = None) -> Floats:
        meaning, wording = (among or self)._means(groups)
        length = np.sqrt(MEANING * (meaning**2).sum(axis=1) + (1 - MEANING) * wording.power(2).sum(axis=1))
        rows, wording = _at(rows), wording.T.tocsr()
        found = np.empty((len(rows), len(groups)), np.float32)
        for batch in batches(len(rows)):
            found[batch] = MEANING * self.meaning[rows[batch]] @ meaning.T
            found[batch] += (1 - MEANING) * (self._wording(rows[batch]) @ wording).toarray()
        found /= np.maximum(length, 1e-6)
        return found

    def stems_of(self, row: int) -> dict[str, str]:
        return {words.stem(word): word for word in words.words(passage(self._findings[row]))}

    def rarity(self, stem: str) -> float:
        return float(self._weights[column(stem)])

    def _wording(self, rows: Rows) -> Sparse:
        terms = self.terms[_at(rows)]
        return sparse_unit(with_data(terms, terms.data * self._weights[terms.indices]))

    def _means(self, groups: Sequence[Rows]) -> tuple[Floats, Sparse]:
        mix = averages(groups, len(self.meaning))
        rows = np.unique(mix.indices)
        return mix @ self.meaning, mix[:, rows] @ self._wording(rows)


def _at(rows: Rows) -> "np.typing.NDArray[np.intp]":
    return np.asarray(rows, np.intp)


def _says(pulls: Sequence[Hashable]) -> Floats:
    """Each PR has an equal say in its group, however often a reviewer repeated itself there."""
    on_pull = Counter(pulls)
    return np.array([1 / (on_pull[pull] * len(on_pull)) for pull in pulls], np.float32)
