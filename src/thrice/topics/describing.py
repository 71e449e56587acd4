"""From drafts to finished topics."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from thrice.model import Finding, Topic
from thrice.topics import catalogue, overlap
from thrice.topics.drafts import Draft, Pool, Profile
from thrice.topics.naming import UNNAMED, Wording

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness

LEAST_COHESION = 0.3
LEAST_WORDS = 2
_PROMINENT = 300  # Smaller topics are not compared with each other until one of them has an issue.


def describe(drafts: Sequence[Draft], pool: Pool, likeness: "Likeness | None") -> tuple[Topic, ...]:
    drafts = sorted(drafts, key=lambda draft: draft.id)
    if likeness:
        profiles = likeness.profiles([draft.rows for draft in drafts])
    else:
        profiles = [overlap.profile(pool.findings, draft.rows) for draft in drafts]
    kinds = {kind.id: kind for kind in catalogue.load()} if drafts else {}
    for draft, profile in zip(drafts, profiles, strict=True):
        draft.kind = next((id_ for id_ in (draft.kind, draft.id, profile.kind) if id_ in kinds), None)
    neighbours = _neighbours(drafts, likeness)
    sharing = Counter(draft.kind for draft in drafts)
    rarity = likeness.rarity if likeness else {}
    topics = []
    for draft, profile in zip(drafts, profiles, strict=True):
        members, likes = _members(pool, profile)
        wording = Wording(members, likes)
        words = wording.words(rarity) if likeness or not draft.keywords else ()
        kind = kinds.get(draft.kind or "")
        name, named_by = draft.name, draft.named_by
        # Two topics of one name could not be told apart.
        if kind and (name == kind.name or (not name and (draft.id == kind.id or sharing[kind.id] == 1))):
            name, named_by = kind.name, "user" if named_by == "user" else "catalogue"
        name = name or wording.name()
        loose = name is None or (kind is None and (profile.cohesion < LEAST_COHESION or len(words) < LEAST_WORDS))
        topics.append(
            Topic(
                id=draft.id,
                name=name or UNNAMED,
                origin=draft.origin,
                named_by=named_by,
                members=members,
                likeness=likes,
                kind=draft.kind,
                guidance=draft.guidance or (kind.guidance if kind else None),
                words=tuple(dict.fromkeys([*_by_use(draft.keywords), *words])),
                aliases=tuple(sorted(draft.aliases)),
                neighbours=tuple(sorted(neighbours[draft.id])),
                muted=draft.muted,
                vague=loose and draft.origin == "discovered" and not draft.aliases and named_by != "user",
            )
        )
    return tuple(topics)


def _members(pool: Pool, profile: Profile) -> tuple[tuple[Finding, ...], tuple[float, ...]]:
    real = [n for n, row in enumerate(profile.rows) if row not in pool.stand_ins]
    return tuple(pool.findings[profile.rows[n]] for n in real), tuple(profile.likeness[n] for n in real)


def _by_use(keywords: list[str]) -> list[str]:
    uses = Counter(keywords)
    return sorted(uses, key=lambda keyword: (-uses[keyword], keyword))


def _neighbours(drafts: Sequence[Draft], likeness: "Likeness | None") -> dict[str, set[str]]:
    of_kind = defaultdict(list)
    for n, draft in enumerate(drafts):
        if draft.kind:
            of_kind[draft.kind].append(n)
    pairs = [pair for same in of_kind.values() for pair in combinations(same, 2)]
    if likeness and drafts:
        largest = sorted(range(len(drafts)), key=lambda n: -len(drafts[n].rows))[:_PROMINENT]
        settled = [n for n, draft in enumerate(drafts) if draft.origin != "discovered" or draft.muted]
        groups = [sorted({*draft.rows, *draft.examples}) for draft in drafts]
        pairs += likeness.neighbours(groups, sorted({*largest, *settled}))
    neighbours = defaultdict(set)
    for a, b in pairs:
        # Whoever defines two topics wants them apart.
        if not drafts[a].origin == drafts[b].origin == "user":
            neighbours[drafts[a].id].add(drafts[b].id)
            neighbours[drafts[b].id].add(drafts[a].id)
    return neighbours
