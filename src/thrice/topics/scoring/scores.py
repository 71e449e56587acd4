"""The model's reading of findings. Each one's depends on its own title, text and path, and on nothing else.

A finding's vector has two parts: its meaning, which the model gives, and its wording. The likeness of two findings
is the dot product of their vectors.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from thrice.topics.scoring import model
from thrice.topics.scoring.arrays import Floats, Rows, Sparse, batches, narrowed, scaled, squares
from thrice.topics.scoring.languages import without_fillers
from thrice.topics.scoring.terms import COLUMNS, Text, column, count_terms, passage
from thrice.topics.scoring.vectors import Vectors

MEANING = 0.5  # Its share of likeness. Wording has the rest, since each repository has habits of its own.
ENGLISH = 0.6  # The share of a finding's words that the model must know in order to read it.
# In another language, likeness is that of the wording times one of these. No list has every filler, so findings must
# share half their words to be cohesive, and be near copies where there is no list.
LISTED_LANGUAGE, UNLISTED_LANGUAGE = 0.75, 0.38
CHAT_SCORE = 0.1  # Among more than 200 labels, this much is far more than a real finding gets.

COHESIVE = 0.3  # The least cohesion of a group that is one habit.
NEIGHBOURLY = 0.25  # The least likeness of two groups that may be one habit.
CLEAR_KIND = 0.3  # The least lead over the next kind, in the average member's scores.
LIKELY_KIND = 0.15


class Measure(NamedTuple):
    """How well a group holds together, and what it is about."""

    likeness: list[float]  # Of each member to the group.
    cohesion: float  # The average likeness of two members.
    kind: str | None  # On a clear match.
    likely_kind: str | None


class _Plain(NamedTuple):
    text: str
    title: str = ""
    path: str | None = None


def score(findings: Sequence[Text]) -> "Scores":
    return Scores(findings, model.load(model.FILE))


class Scores:
    """Rows are places in `findings`."""

    def __init__(self, findings: Sequence[Text], trained: model.Model) -> None:
        self._findings, self._model = findings, trained
        self.kinds = trained.labels
        meaning = np.empty((len(findings), trained.width), np.float32)
        self.is_english, self.is_chat = np.empty(len(findings), bool), np.empty(len(findings), bool)
        parts = [sparse.csr_array((0, COLUMNS), dtype=np.float32)]
        for batch, terms in zip(batches(len(findings)), count_terms(findings), strict=True):
            english = self.is_english[batch] = trained.known_shares(terms) >= ENGLISH
            meaning[batch] = trained.meaning(terms) * english[:, None]
            self.is_chat[batch] = trained.label_scores(meaning[batch])[:, self.kinds.index(model.CHAT)] >= CHAT_SCORE
            wording = scaled(trained.wording(terms), np.float32(1 - MEANING) ** 0.5 * english)
            parts.append(wording if english.all() else wording + self._foreign_wording(batch))
        meaning *= MEANING**0.5
        self._columns, wording = narrowed(sparse.vstack(parts, "csr"))
        self.vectors = Vectors(meaning, wording)

    def kind_scores(self, rows: Rows) -> Floats:
        """A probability for each of `kinds`. All are zero for a finding that the model cannot read."""
        return self._model.label_scores(self.vectors.meaning[rows] / MEANING**0.5) * self.is_english[rows][:, None]

    def likeness(self, rows: Rows, others: Rows, among: "Scores | None" = None) -> Floats:
        """Of each row to each of the others, which are rows of `among` if that is given."""
        among = among or self
        return self.vectors[rows].against(self._aligned(among.vectors[others], among))

    def group_likeness(self, groups: Sequence[Rows], others: Sequence[Rows], among: "Scores | None" = None) -> Floats:
        """The average likeness of each group's findings to each other group's."""
        among = among or self
        return self.vectors.means(groups).against(self._aligned(among.vectors.means(others), among))

    def measure(self, groups: Sequence[Rows], pulls: Sequence[Hashable]) -> list[Measure]:
        """`pulls` has the pull request of each row. No group's figures depend on the other groups."""
        zeros = np.zeros(len(self._columns), np.float32)
        return [self._measure(np.asarray(rows, np.intp), _says([pulls[row] for row in rows]), zeros) for rows in groups]

    def kind_of(self, rows: Rows, pulls: Sequence[Hashable]) -> str | None:
        """The kind that a group clearly is. A wrong name or remedy is worse than none."""
        kind, lead = self._leader(rows, _says([pulls[row] for row in rows]))
        return kind if lead >= CLEAR_KIND else None

    def rarity(self, stem: str) -> float:
        return float(self._model.rarities(np.array(column(stem))))

    def _foreign_wording(self, batch: slice) -> Sparse:
        """It is empty in the rows that are in English."""
        texts = [
            "" if english else passage(finding)
            for finding, english in zip(self._findings[batch], self.is_english[batch], strict=True)
        ]
        plain = [without_fillers(text) if text else None for text in texts]
        [terms] = count_terms([_Plain(text if cut is None else cut) for text, cut in zip(texts, plain, strict=True)])
        shares = np.array([UNLISTED_LANGUAGE if cut is None else LISTED_LANGUAGE for cut in plain], np.float32)
        return scaled(self._model.wording(terms), np.sqrt(shares))

    def _measure(self, rows: Rows, says: Floats, centre: Floats) -> Measure:
        """`centre` is all zeros, before and after. It is too long to make anew for each group."""
        if not len(rows):
            return Measure([], 1.0, None, None)
        meaning, wording = self.vectors.meaning[rows], self.vectors.wording[rows]
        np.add.at(centre, wording.indices, wording.data * np.repeat(says, np.diff(wording.indptr)))
        to_all = meaning @ (says @ meaning) + wording @ centre
        centre[wording.indices] = 0
        to_itself = (meaning**2).sum(axis=1) + squares(wording)
        total, own = float(says @ to_all), says**2
        kind, lead = self._leader(rows, says)
        return Measure(
            likeness=(to_all / max(total, 1e-6) ** 0.5).clip(0, 1).astype(float).round(3).tolist(),
            cohesion=float((total - own @ to_itself) / (1 - own.sum())) if len(rows) > 1 else 1.0,
            kind=kind if lead >= CLEAR_KIND else None,
            likely_kind=kind if lead >= LIKELY_KIND else None,
        )

    def _leader(self, rows: Rows, says: Floats) -> tuple[str | None, float]:
        """The kind with the best score in a group, and its lead over the next."""
        mean = says @ self.kind_scores(rows)
        second, best = np.argpartition(mean, -2)[-2:]
        return None if self.kinds[best] in model.NO_KIND else self.kinds[best], mean[best] - mean[second]

    def _aligned(self, vectors: Vectors, source: "Scores") -> Vectors:
        """Vectors from other scores, with their terms numbered as they are here."""
        _, theirs, ours = np.intersect1d(source._columns, self._columns, assume_unique=True, return_indices=True)
        shape = len(source._columns), len(self._columns)
        renumbering = sparse.csr_array((np.ones(len(ours), np.float32), (theirs, ours)), shape=shape)
        return Vectors(vectors.meaning, vectors.wording @ renumbering)


def _says(pulls: Sequence[Hashable]) -> Floats:
    """Each PR has an equal say in its group, however often a reviewer repeated itself there."""
    on_pull = Counter(pulls)
    return np.array([1 / (on_pull[pull] * len(on_pull)) for pull in pulls], np.float32)
