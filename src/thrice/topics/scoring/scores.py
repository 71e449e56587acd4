"""The model's reading of findings. Each one's depends on its own title, text and path, and on nothing else.

A finding's vector has two parts: its meaning, which the model gives, and its wording. The likeness of two findings
is the dot product of their vectors.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from thrice.topics import words
from thrice.topics.scoring import model
from thrice.topics.scoring.arrays import Floats, Rows, Sparse, averages, batches, scaled
from thrice.topics.scoring.languages import without_fillers
from thrice.topics.scoring.terms import COLUMNS, Text, column, count_terms, passage

MEANING = 0.45  # Its share of likeness. Wording has the rest, since each repository has habits of its own.
ENGLISH = 0.7  # The share of a finding's words that the model must know in order to read it.
# Wording's share in a language whose fillers are not listed. It is so low that only near copies are alike.
UNLISTED_LANGUAGE = 0.4
SURELY_CHAT = 0.4

BELONGS = 0.5  # The least closeness of a member to a topic's examples.
COHESIVE = 0.3  # The least cohesion of a group that is one habit.
NEIGHBOURLY = 0.25  # The least likeness of two groups that may be one habit.
CLEAR_KIND = 0.45  # The least score, in the average member.
LIKELY_KIND = 0.3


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
        self.meaning = np.empty((len(findings), trained.width), np.float32)
        self.is_english, self.is_chat = np.empty(len(findings), bool), np.empty(len(findings), bool)
        parts = [sparse.csr_array((0, COLUMNS), dtype=np.float32)]
        for batch, terms in zip(batches(len(findings)), count_terms(findings), strict=True):
            english = self.is_english[batch] = trained.known_shares(terms) >= ENGLISH
            self.meaning[batch] = MEANING**0.5 * trained.meaning(terms) * english[:, None]
            self.is_chat[batch] = self.kind_scores(batch)[:, self.kinds.index(model.CHAT)] >= SURELY_CHAT
            wording = scaled(trained.wording(terms), np.float32(1 - MEANING) ** 0.5 * english)
            parts.append(wording if english.all() else wording + self._foreign_wording(batch))
        self.wording = sparse.vstack(parts, "csr")

    def kind_scores(self, rows: Rows | slice) -> Floats:
        """A probability for each of `kinds`. All are zero for a finding that the model cannot read."""
        return self._model.label_scores(self.meaning[rows] / MEANING**0.5) * self.is_english[rows][:, None]

    def closeness(self, rows: Rows, groups: Sequence[Rows], among: "Scores | None" = None) -> Floats:
        """The likeness of each row to the centre of each group. The groups are rows of `among`, if that is given."""
        meaning, wording = (among or self)._means(groups)
        length = np.sqrt((meaning**2).sum(axis=1) + wording.power(2).sum(axis=1))
        by_term = wording.T.tocsr()
        found = np.empty((len(rows), len(groups)), np.float32)
        for batch in batches(len(rows)):
            found[batch] = self.meaning[rows[batch]] @ meaning.T + (self.wording[rows[batch]] @ by_term).toarray()
        found /= np.maximum(length, 1e-6)
        return found

    def group_likeness(self, groups: Sequence[Rows], others: Sequence[Rows], among: "Scores | None" = None) -> Floats:
        """The average likeness of each group's findings to each other group's."""
        (meaning, wording), (other_meaning, other_wording) = self._means(groups), (among or self)._means(others)
        found: Floats = meaning @ other_meaning.T + (wording @ other_wording.T).toarray()
        return found

    def measure(self, groups: Sequence[Rows], pulls: Sequence[Hashable]) -> list[Measure]:
        """`pulls` has the pull request of each row. No group's figures depend on the other groups."""
        zeros = np.zeros(COLUMNS, np.float32)
        return [self._measure(np.asarray(rows, np.intp), _says([pulls[row] for row in rows]), zeros) for rows in groups]

    def stems_of(self, row: int) -> dict[str, str]:
        """A word for each stem of a finding."""
        return {words.stem(word): word for word in words.words(passage(self._findings[row]))}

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
        shares = np.array([UNLISTED_LANGUAGE if cut is None else 1 for cut in plain], np.float32)
        return scaled(self._model.wording(terms), np.sqrt(shares))

    def _measure(self, rows: Rows, says: Floats, centre: Floats) -> Measure:
        """`centre` is all zeros, before and after. It is too long to make anew for each group."""
        if not len(rows):
            return Measure([], 1.0, None, None)
        meaning, wording = self.meaning[rows], self.wording[rows]
        np.add.at(centre, wording.indices, wording.data * np.repeat(says, np.diff(wording.indptr)))
        to_all = meaning @ (says @ meaning) + wording @ centre
        centre[wording.indices] = 0
        total, own = float(says @ to_all), float(says @ says)
        mean = says @ self.kind_scores(rows)
        kind = self.kinds[mean.argmax()]
        share = 0 if kind in model.NO_KIND else mean.max()
        return Measure(
            likeness=(to_all / max(total, 1e-6) ** 0.5).clip(0, 1).astype(float).round(3).tolist(),
            cohesion=(total - own) / (1 - own) if len(rows) > 1 else 1.0,
            kind=kind if share >= CLEAR_KIND else None,
            likely_kind=kind if share >= LIKELY_KIND else None,
        )

    def _means(self, groups: Sequence[Rows]) -> tuple[Floats, Sparse]:
        mix = averages(groups, len(self.meaning))
        return mix @ self.meaning, mix @ self.wording


def _says(pulls: Sequence[Hashable]) -> Floats:
    """Each PR has an equal say in its group, however often a reviewer repeated itself there."""
    on_pull = Counter(pulls)
    return np.array([1 / (on_pull[pull] * len(on_pull)) for pull in pulls], np.float32)
