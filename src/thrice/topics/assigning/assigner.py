"""The order in which topics take findings: the user's definitions, then issues, and corrections over both."""

from collections import Counter
from collections.abc import Mapping, Sequence

from thrice.model import Anchor
from thrice.topics.assigning import corrections
from thrice.topics.assigning.claims import Claim, claim_of, with_labels
from thrice.topics.assigning.defined import Definitions, Picked
from thrice.topics.drafts import Draft, Drafts
from thrice.topics.pool import Pool


class Assigner:
    """Once made, it treats every finding alike, whether of the window or from before it."""

    def __init__(self, drafts: Drafts, anchors: Sequence[Anchor], definitions: Definitions, window: Pool) -> None:
        """An issue whose findings the user's topics now take is merged into the one that takes most."""
        self._drafts = drafts
        examples = Pool(corrections.as_finding(each, window) for anchor in anchors for each in anchor.examples)
        picked = definitions.pick(examples)
        holders = self.by_definition(examples, picked)
        corrections.add(drafts, examples, holders)
        taken = {examples.findings[row].id: each for row, each in holders.items() if each.origin == "user"}
        self._claims: list[Claim] = []
        for anchor in anchors:
            if drafts[anchor.id].origin == "tracked":
                self._follow(anchor, [taken.get(each.id) for each in anchor.examples])
            self._claims.append(claim_of(anchor, drafts[anchor.id], taken.keys(), window))
        window.near([claim.likes for claim in self._claims])
        self._claims = with_labels(self._claims, window)

    def by_definition(self, pool: Pool, picked: Mapping[int, Picked]) -> dict[int, Draft]:
        """The topic of each row that one of the user's definitions holds."""
        holders = {row: self._drafts[each.topic_id] for row, each in picked.items()}
        corrections.drop(self._drafts, pool, holders)
        return holders

    def assign(self, pool: Pool, defined: Mapping[int, Draft]) -> dict[int, Draft]:
        """Those, and the topic of each row that an issue or a correction takes."""
        holders = dict(defined)
        best: dict[int, float] = {}
        pool.near([claim.likes for claim in self._claims])  # All in one pass, which the pool keeps.
        for claim in self._claims:
            draft = self._drafts[claim.topic_id]
            takes = claim.takes(pool)
            for row in takes.keys() - defined.keys() - corrections.refused(draft, pool):
                if takes[row] > best.get(row, -1):
                    best[row], holders[row] = takes[row], draft
        corrections.add(self._drafts, pool, holders)
        return holders

    def _follow(self, anchor: Anchor, takers: Sequence[Draft | None]) -> None:
        draft = self._drafts[anchor.id]
        # A topic that was merged into this one holds some of its findings by design.
        merged = {id_ for setting in draft.settings for id_ in setting.merge}
        if len(set(takers)) > 1:
            merged.update(anchor.aliases)
        votes = Counter(each.id for each in takers if each and each.id not in merged and not each.is_apart_from(draft))
        if 2 * votes.total() > len(takers):
            self._drafts.join(anchor.id, self._drafts[max(sorted(votes), key=votes.__getitem__)])
