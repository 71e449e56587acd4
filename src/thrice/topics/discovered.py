"""Gives each discovered group an id that the settings can go on using."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import TYPE_CHECKING

from thrice.topics.drafts import Draft, Pool
from thrice.topics.naming import Wording, slug

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness

FOUNDERS = 0.2
LIKE_THE_FOUNDER = 0.4


def identify(pool: Pool, groups: Sequence[list[int]], others: Collection[Draft], likeness: "Likeness") -> list[Draft]:
    """The catalogue's id on a clear match, unless another topic has that id or kind. Otherwise the founder's."""
    drafts: list[Draft] = []
    used = {id_ for draft in others for id_ in (draft.id, draft.kind, *draft.aliases)}
    for profile in likeness.profiles(sorted(groups, key=lambda rows: (-len(rows), min(rows)))):
        wording = Wording(pool, profile, likeness.words_of)
        if profile.kind and profile.kind not in used:
            id_ = profile.kind
        else:
            founder = _founder(pool, wording)
            start, tag = slug(pool.findings[founder]), pool.tag(founder)
            id_, n = f"{start}-{tag}", 1
            while id_ in used:
                n += 1
                id_ = f"{start}-{n}-{tag}"
        used.add(id_)
        drafts.append(Draft(id_, "discovered", list(profile.rows), wording=wording))
    return drafts


def successor(id_: str, drafts: Sequence[Draft], pool: Pool, likeness: "Likeness | None") -> Draft | None:
    """The discovered topic that an id from an earlier report now stands for."""
    candidates = [draft for draft in drafts if draft.origin == "discovered"]
    if not likeness or not candidates:
        return None
    # An issue that absorbed the topic most likely holds its findings still, so a guess would bring in strangers.
    may_guess = not any(id_ in draft.aliases for draft in drafts)
    groups = [draft.rows for draft in candidates]
    founder = pool.tagged(id_.rpartition("-")[2])
    if founder is None:
        profiles = list(zip(candidates, likeness.profiles(groups), strict=True))
        clear = [draft for draft, profile in profiles if profile.kind == id_]
        likely = [draft for draft, profile in profiles if may_guess and profile.nearest_kind == id_]
        return max(clear or likely, key=lambda draft: len(draft.rows), default=None)
    holder = next((draft for draft in candidates if founder in draft.rows), None)
    if holder or not may_guess:
        return holder
    [(closest, like)] = likeness.closest([founder], groups)
    return candidates[closest] if like >= LIKE_THE_FOUNDER else None


def _founder(pool: Pool, wording: Wording) -> int:
    """The oldest of the best-titled members: new findings rarely displace it, and it is unlikely to leave."""
    best = wording.best_titled[: ceil(FOUNDERS * len(wording.best_titled))]
    return min(best or wording.profile.rows, key=pool.age)
