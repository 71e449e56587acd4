"""Every question about findings that needs the model. Importing this module loads numpy and scipy."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from thrice.model import Finding
from thrice.topics.clustering import cluster
from thrice.topics.drafts import Profile
from thrice.topics.features import build_space
from thrice.topics.kinds import match_kind
from thrice.topics.vectors import BATCH, Floats, Rows, Sparse, Vectors, averages

LIKE_THE_EXAMPLES = 0.3
LIKE_ONE_EXAMPLE = 0.4
NEIGHBOURLY = 0.22  # The average likeness of one group's findings to the other's.
_GROUPS_AT_ONCE = 64

Groups = Sequence[Sequence[int]]


@lru_cache(maxsize=1)
def likeness_of(findings: tuple[Finding, ...], examples: tuple[str, ...]) -> "Likeness":
    """One run groups the same findings several times, with different anchors."""
    return Likeness(findings, examples)


class Likeness:
    """Rows are places in `findings`."""

    def __init__(self, findings: Sequence[Finding], examples: Sequence[str]) -> None:
        space = build_space(findings, examples)
        self.rarity, self.words_of = space.rarity, space.vocabulary.of
        self._vectors, self._kind_scores = space.vectors, space.kind_scores
        self._example_rows = {example: row for row, example in enumerate(examples, len(findings))}
        self._findings = findings
        self._pulls = [finding.pull_key or finding.id for finding in findings]
        self._groups: dict[tuple[int, ...], list[Rows]] = {}
        self._profiles: dict[tuple[int, ...], Profile] = {}

    def groups(self, rows: Sequence[int]) -> list[list[int]]:
        if (key := tuple(rows)) not in self._groups:
            self._groups[key] = cluster(self._vectors, np.array(rows, np.intp))
        return [group.tolist() for group in self._groups[key]]

    def to_examples(self, rows: Sequence[int], examples: Sequence[str]) -> dict[int, float]:
        """Those of the rows that are like a user's examples, and how like."""
        given = np.array([self._example_rows[example] for example in examples])
        centre = self._vectors.centres(averages([given], len(self._vectors)))
        _, to_all = self._vectors.nearest(np.array(rows, np.intp), centre)
        _, to_one = self._vectors.nearest(np.array(rows, np.intp), self._vectors[given])
        scores = np.maximum(to_all / LIKE_THE_EXAMPLES, to_one / LIKE_ONE_EXAMPLE).tolist()
        return {row: score for row, score in zip(rows, scores, strict=True) if score >= 1}

    def closest(self, rows: Sequence[int], groups: Groups) -> list[tuple[int, float]]:
        """For each row, the group that it is most like, and how like."""
        nearest, likeness = self._vectors.nearest(np.array(rows, np.intp), self._centres(groups))
        return list(zip(nearest.tolist(), likeness.tolist(), strict=True))

    def profiles(self, groups: Groups) -> list[Profile]:
        keys = [tuple(sorted(group)) for group in groups]
        new = [key for key in dict.fromkeys(keys) if key and key not in self._profiles]
        for start in range(0, len(new), _GROUPS_AT_ONCE):
            some = new[start : start + _GROUPS_AT_ONCE]
            self._profiles.update(zip(some, self._measure(some), strict=True))
        return [self._profiles[key] if key else Profile([], []) for key in keys]

    def neighbours(self, groups: Groups, among: Sequence[int]) -> list[tuple[int, int]]:
        """Pairs of close groups, of which the second is one of `among`."""
        chosen = self._vectors.means(self._weights([groups[n] for n in among]))
        pairs = []
        for start in range(0, len(groups), BATCH):
            close = self._vectors.means(self._weights(groups[start : start + BATCH])).against(chosen) >= NEIGHBOURLY
            pairs += [(start + a, among[b]) for a, b in np.argwhere(close).tolist() if start + a != among[b]]
        return pairs

    def _measure(self, groups: Groups) -> list[Profile]:
        weights = self._weights(groups)
        centres = self._vectors.centres(weights)
        members = self._vectors[weights.indices]
        in_wording = (members.terms @ centres.terms.T).toarray()
        profiles = []
        for n in range(len(groups)):
            span = slice(weights.indptr[n], weights.indptr[n + 1])
            rows, shares = weights.indices[span], weights.data[span]
            # Row by row, so that a group's figures do not depend on which others were measured with it.
            likeness = in_wording[span, n] + np.einsum("ij,j->i", members.dense[span], centres.dense[n])
            likeness = likeness.clip(0, 1).astype(float).round(3)
            order = np.argsort(-likeness, kind="stable")
            clear, likely = match_kind(
                self._kind_scores[rows].astype(np.float32),
                shares,
                map(self.words_of, rows),
                (self._findings[row].path for row in rows),
            )
            profiles.append(
                Profile(
                    rows=rows[order].tolist(),
                    likeness=likeness[order].tolist(),
                    cohesion=_cohesion(float(likeness @ shares), shares),
                    kind=clear,
                    nearest_kind=likely,
                )
            )
        return profiles

    def _centres(self, groups: Groups) -> Vectors:
        return self._vectors.centres(self._weights(groups))

    def _weights(self, groups: Groups) -> Sparse:
        """Each PR has an equal say in its group, however often a reviewer repeated itself there."""
        weights = averages([np.array(group, np.intp) for group in groups], len(self._vectors))
        shares = []
        for group in groups:
            on_pull = Counter([self._pulls[row] for row in group])
            shares += [1 / (on_pull[self._pulls[row]] * len(on_pull)) for row in group]
        weights.data[:] = shares
        return weights


def _cohesion(mean_likeness: float, shares: Floats) -> float:
    """The average likeness of two different members. Likeness to the centre flatters a small group."""
    own = float(shares @ shares)
    return (mean_likeness**2 - own) / (1 - own) if len(shares) > 1 else 1.0
