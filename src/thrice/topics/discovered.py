"""Gives each discovered group an id that the settings can go on using."""

from collections.abc import Collection, Sequence
from statistics import median
from typing import TYPE_CHECKING

from thrice.topics.drafts import Draft, Pool, Profile
from thrice.topics.naming import slug

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness

LIKE_THE_FOUNDER = 0.4


def identify(pool: Pool, profiles: Sequence[Profile], others: Collection[Draft]) -> list[Draft]:
    """The catalogue's id on a clear match, unless another topic has that id or kind. Otherwise the founder's."""
    drafts: list[Draft] = []
    used = {id_ for draft in others for id_ in (draft.id, draft.kind, *draft.aliases)}
    for profile in sorted(profiles, key=lambda profile: (-len(profile.rows), min(profile.rows))):
        if profile.kind and profile.kind not in used:
            id_ = profile.kind
        else:
            founder = _founder(pool, profile)
            start, tag = slug(pool.findings[founder]), pool.tag(founder)
            id_, n = f"{start}-{tag}", 1
            while id_ in used:
                n += 1
                id_ = f"{start}-{n}-{tag}"
        used.add(id_)
        drafts.append(Draft(id_, "discovered", list(profile.rows)))
    return drafts


def successor(id_: str, drafts: Sequence[Draft], pool: Pool, likeness: "Likeness | None") -> Draft | None:
    """The discovered topic that an id from an earlier report now stands for. The drafts come largest first."""
    if not likeness or not drafts:
        return None
    groups = [draft.rows for draft in drafts]
    founder = pool.tagged(id_.rpartition("-")[2])
    if founder is None:
        likely = (
            d for d, profile in zip(drafts, likeness.profiles(groups), strict=True) if profile.nearest_kind == id_
        )
        return next(likely, None)
    if holder := next((draft for draft in drafts if founder in draft.rows), None):
        return holder
    [(closest, like)] = likeness.closest([founder], groups)
    return drafts[closest] if like >= LIKE_THE_FOUNDER else None


def _founder(pool: Pool, profile: Profile) -> int:
    """The oldest of the more typical members: new findings do not displace it, and it is unlikely to leave."""
    members = [
        (row, like) for row, like in zip(profile.rows, profile.likeness, strict=True) if row not in pool.stand_ins
    ]
    members = [(row, like) for row, like in members if pool.findings[row].quotable] or members
    middle = median(like for _, like in members)
    return min((row for row, like in members if like >= middle), key=pool.age)
