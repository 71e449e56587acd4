"""Hands groups of findings to the topics that have an issue.

Findings are grouped without regard to the issues, and an issue then claims the groups that its examples fell into.
So filing a topic does not change it, and its examples lead it back to its findings as the archive grows.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from thrice.topics.drafts import Draft

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness

CLAIM_SHARE = 0.25
CLAIM_VOTES = 2


def claim(groups: Sequence[list[int]], tracked: Sequence[Draft], likeness: "Likeness") -> list[list[int]]:
    """Adds the claimed findings to their topics, and returns the groups that nobody claimed."""
    group_of = {row: n for n, rows in enumerate(groups) for row in rows}
    claimants: dict[int, list[Draft]] = defaultdict(list)
    for draft in tracked:
        votes = Counter(group_of[row] for row in draft.examples if row in group_of)
        # One stray example must not bring in a whole group.
        needed = min(len(draft.examples), max(CLAIM_VOTES, ceil(CLAIM_SHARE * len(draft.examples))))
        for n, count in votes.items():
            if count >= needed:
                claimants[n].append(draft)
    for n, drafts in claimants.items():
        if len(drafts) == 1:
            drafts[0].rows += groups[n]
            continue
        for row, (closest, _) in zip(groups[n], likeness.closest(groups[n], [d.examples for d in drafts]), strict=True):
            drafts[closest].rows.append(row)
    return [rows for n, rows in enumerate(groups) if n not in claimants]
