"""From findings to topics: the user's, then those that have an issue, then discovered ones."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

import msgspec

from thrice.model import Anchor, Finding, Topic
from thrice.settings import Settings
from thrice.topics.adjusting import adjust
from thrice.topics.claims import claim
from thrice.topics.describing import describe
from thrice.topics.discovered import identify, successor
from thrice.topics.drafts import Draft, Pool
from thrice.topics.presets import preset_rules
from thrice.topics.rules import assign, defines

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness


class Grouper:
    """Groups the findings of one window, and holds what is expensive, so that asking again is cheap."""

    def __init__(self, findings: Sequence[Finding], settings: Settings) -> None:
        self._findings, self._settings = findings, settings

    def topics(self, anchors: Sequence[Anchor] = ()) -> tuple[Topic, ...]:
        """The topics, by id. A finding is in one at most. The order of findings and anchors does not matter."""
        return group(self._findings, self._settings, anchors)

    def earlier(
        self, topics: Sequence[Topic], anchors: Sequence[Anchor], findings: Sequence[Finding]
    ) -> dict[str, list[Finding]]:
        """Which of these findings from before the window belong to each of the topics, by its id."""
        ids = {finding.id for finding in findings}
        whole = group([*self._findings, *findings], self._settings, anchors) if ids else ()
        members = {topic.id: topic.members for topic in whole}
        return {topic.id: [each for each in members.get(topic.id, ()) if each.id in ids] for topic in topics}

    def unmatched(self, topics: Sequence[Topic]) -> dict[str, str | None]:
        """The ids in the settings that match no topic, each with the closest real id if there is one."""
        real = sorted({id_ for topic in topics for id_ in (topic.id, *topic.aliases)})
        named = [id_ for each in self._settings.topics for id_ in (each.id, *each.merge, *each.apart)]
        return {id_: next(iter(get_close_matches(id_, real, 1)), None) for id_ in named if id_ not in real}


def group(findings: Sequence[Finding], settings: Settings, anchors: Sequence[Anchor] = ()) -> tuple[Topic, ...]:
    """The topics, by id. A finding is in one at most. The order of findings and anchors does not matter."""
    anchors = sorted(anchors, key=msgspec.json.encode)
    pool = Pool(findings, anchors)
    presets = preset_rules(settings)
    rules = settings.topics + presets
    likeness = _likeness(pool, settings)

    drafts = {rule.id: Draft(rule.id, "user", name=rule.id, named_by="user") for rule in rules if defines(rule)}
    free = [row for row in range(len(pool.findings)) if row not in pool.stand_ins]
    for tier in (settings.topics, presets):
        free = assign(tier, pool.findings, free, drafts, likeness)
    kept = _track(anchors, pool, drafts, frozenset(free) | pool.stand_ins)

    tracked = [draft for draft in drafts.values() if draft.origin == "tracked"]
    unclaimed = []
    if likeness and settings.discovery:
        stand_ins = {row for draft in tracked for row in draft.examples} & pool.stand_ins
        unclaimed = claim(likeness.groups(sorted({*free, *stand_ins})), tracked, likeness)
    for draft in tracked:
        draft.rows = [row for row in draft.rows if row not in kept]
    for row, draft in kept.items():
        draft.rows.append(row)

    discovered = []
    if likeness:
        rest = ([row for row in rows if row not in kept] for rows in unclaimed)
        discovered = identify(pool, [rows for rows in rest if len(rows) > 1], drafts.values(), likeness)
    found = [*drafts.values(), *discovered]
    return describe(adjust(found, rules, lambda id_: successor(id_, found, pool, likeness)), pool, likeness)


def _likeness(pool: Pool, settings: Settings) -> "Likeness | None":
    examples = sorted({example for rule in settings.topics for example in rule.examples})
    if not pool.findings or not (settings.discovery or examples):
        return None
    # Imported here, so that topics by keyword load no model.
    from thrice.topics.likeness import likeness_of

    return likeness_of(tuple(pool.findings), tuple(examples))


def _track(anchors: Sequence[Anchor], pool: Pool, drafts: dict[str, Draft], free: frozenset[int]) -> dict[int, Draft]:
    """Adds the anchors to the drafts. Returns the free rows that stay with an anchor whatever they are like."""
    quoted: dict[int, Draft] = {}
    examples: dict[int, Draft] = {}
    for anchor in anchors:
        draft = drafts.setdefault(anchor.id, Draft(anchor.id, "tracked"))
        if anchor.name != draft.name:
            draft.name, draft.named_by = anchor.name, "reviewer"
        draft.kind = anchor.kind or draft.kind
        draft.aliases |= set(anchor.aliases) - {anchor.id}
        draft.examples = list(dict.fromkeys([*draft.examples, *(pool.row_of[e.id] for e in anchor.examples)]))
        quoted |= {pool.row_of[id_]: draft for id_ in anchor.quoted if id_ in pool.row_of}
        if draft.origin == "tracked":
            examples |= dict.fromkeys(draft.examples, draft)
    return {row: draft for row, draft in (examples | quoted).items() if row in free}
