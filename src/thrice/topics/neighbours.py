"""Topics that are the same habit, so that only one of them should have an issue."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from thrice.topics.catalogue import Kind
from thrice.topics.drafts import Draft
from thrice.topics.naming.profiles import Profile
from thrice.topics.pool import SAMPLE, Pool

_PROMINENT = 100  # Smaller topics are not compared with each other until one of them has an issue.

Pair = tuple[Draft, Draft]


def find_neighbours(
    profiles: Mapping[Draft, Profile], kinds: Mapping[Draft, Kind | None], pool: Pool, *, by_model: bool
) -> dict[Draft, set[str]]:
    by_id = {id_: draft for draft in profiles for id_ in draft.ids}
    pairs = [(draft, by_id[id_]) for draft in profiles for id_ in draft.cut_from if id_ in by_id]
    pairs += _of_one_kind(kinds)
    if by_model and pool.findings:
        pairs += [(a, b) for a, b in _alike(profiles, pool) if not (kinds[a] and kinds[b] and kinds[a] != kinds[b])]
    neighbours = defaultdict(set)
    for a, b in pairs:
        if a is not b and not _are_told_apart(a, b, pool):
            neighbours[a].add(b.id)
            neighbours[b].add(a.id)
    return neighbours


def _of_one_kind(kinds: Mapping[Draft, Kind | None]) -> Iterator[Pair]:
    of_kind = defaultdict(list)
    for draft, kind in kinds.items():
        if kind and not kind.broad:
            of_kind[kind].append(draft)
    for kind, same in of_kind.items():
        # Two topics with titles of their own may be two habits of one kind, so only likeness makes them neighbours.
        whole = [each for each in same if kind.id in each.ids or (each.anchor and each.anchor.name == kind.name)]
        yield from product(whole, same)


def _alike(profiles: Mapping[Draft, Profile], pool: Pool) -> list[Pair]:
    from thrice.topics.scoring import NEIGHBOURLY, score

    drafts = [draft for draft in profiles if draft.rows]
    largest = set(sorted(drafts, key=lambda draft: -len(draft.rows))[:_PROMINENT])
    others = [draft for draft in profiles if draft in largest or draft.anchor or draft.settings]
    # An issue's examples speak for it even when the window has none of its findings.
    samples = [
        draft.anchor.examples
        if draft.anchor and draft.anchor.examples
        else [pool.findings[row] for row in draft.rows[:SAMPLE]]
        for draft in others
    ]
    place = iter(range(sum(map(len, samples))))
    groups = [[next(place) for _ in sample] for sample in samples]
    among = score([each for sample in samples for each in sample])
    likeness = pool.scores.group_likeness([draft.rows[: 2 * SAMPLE] for draft in drafts], groups, among=among)
    return [(drafts[a], others[b]) for a, b in zip(*(likeness >= NEIGHBOURLY).nonzero(), strict=True)]


def _are_told_apart(a: Draft, b: Draft, pool: Pool) -> bool:
    """Whoever defines two topics wants them apart, as does whoever drops from one what the other holds."""
    dropped = (
        set(pool.rows_of(each.id for each in one.dropped)) & set(other.rows)
        for one, other in ((a, b), (b, a))
        if one.dropped
    )
    return a.origin == b.origin == "user" or a.is_apart_from(b) or any(dropped)
