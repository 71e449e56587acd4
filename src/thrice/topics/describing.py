"""From drafts to finished topics."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from thrice.model import Finding, Topic
from thrice.topics import catalogue, overlap
from thrice.topics.catalogue import Kind
from thrice.topics.drafts import Draft, NamedBy, Pool, Profile
from thrice.topics.naming import UNNAMED, Wording

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness

LEAST_COHESION = 0.3
CHANCE = 0.15  # A few findings can be alike by chance, so a topic on few PRs needs more.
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
    words_of = likeness.words_of if likeness else lambda row: overlap.words_of(pool.findings[row])
    topics = []
    for draft, profile in zip(drafts, profiles, strict=True):
        wording = draft.wording
        if wording is None or wording.profile is not profile:
            wording = Wording(pool, profile, words_of)
        kind = kinds.get(draft.kind or "")
        name, named_by = _name(draft, kind, wording, is_only=sharing[draft.kind] == 1)
        # Without the model nothing says which words are rare, so the user's keywords tell more.
        shared = wording.words(likeness.rarity if likeness else {}) if likeness or not draft.keywords else ()
        members, likes = _members(pool, profile)
        topics.append(
            Topic(
                id=draft.id,
                name=name,
                origin=draft.origin,
                named_by=named_by,
                members=members,
                likeness=likes,
                kind=draft.kind,
                guidance=draft.guidance or (kind.guidance if kind else None),
                words=tuple(dict.fromkeys([*_by_use(draft.keywords), *shared])),
                aliases=tuple(sorted(draft.aliases)),
                neighbours=tuple(sorted(neighbours[draft.id])),
                muted=draft.muted,
                vague=_is_vague(draft, profile, members, shared),
            )
        )
    return tuple(topics)


def _name(draft: Draft, kind: Kind | None, wording: Wording, *, is_only: bool) -> tuple[str, NamedBy]:
    if draft.name:
        is_catalogues = kind and draft.name == kind.name and draft.named_by == "reviewer"
        return draft.name, "catalogue" if is_catalogues else draft.named_by
    # Of several topics of one kind only one gets its name, or they could not be told apart.
    if kind and (is_only or draft.id == kind.id):
        return kind.name, "catalogue"
    return wording.name or UNNAMED, "reviewer"


def _is_vague(draft: Draft, profile: Profile, members: Sequence[Finding], shared: Sequence[str]) -> bool:
    # A topic that the catalogue, an issue or the user has recognised is not in doubt.
    if draft.kind or draft.origin != "discovered" or draft.aliases or draft.name:
        return False
    pulls = len({member.pull_key or member.id for member in members})
    return profile.cohesion < LEAST_COHESION + CHANCE / pulls or len(shared) < LEAST_WORDS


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
