"""Which issues are about one topic, and what the maintainers' actions on them mean."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from thrice.archive.records.base import LONG_AGO
from thrice.archive.records.issues import IssueState, Tracked
from thrice.model import Anchor, Issue, Topic

EVIDENCE_KEPT = 60
_PRECEDENCE = {"open": 0, "fixed": 1, "muted": 1, "gone": 2, "duplicate": 3}


class Family(Struct, frozen=True):
    """All the issues of one topic. The first speaks for it."""

    issues: tuple[Tracked, ...]

    @classmethod
    def of(cls, issues: Iterable[Tracked]) -> "Family":
        def precedence(each: Tracked) -> tuple[int, float, int]:
            return _PRECEDENCE[each.state], -(each.closed_at or LONG_AGO).timestamp(), each.issue

        return cls(tuple(sorted(issues, key=precedence)))

    @property
    def primary(self) -> Tracked:
        return self.issues[0]

    @property
    def surplus(self) -> list[Tracked]:
        return [each for each in self.issues[1:] if each.state == "open"]


def state_of(issue: Issue) -> IssueState:
    if issue.is_open:
        return "open"
    if issue.close_reason == "duplicate":
        return "duplicate"
    return "muted" if issue.close_reason == "not_planned" else "fixed"


def evidence_of(topic: Topic) -> tuple[str, ...]:
    """The newest findings: two runs that race see those alike, however far back each can see."""
    newest = sorted(topic.members, key=lambda finding: (finding.at or LONG_AGO, finding.id))[-EVIDENCE_KEPT:]
    return tuple(finding.id for finding in newest)


def share_evidence(one: Collection[str], other: Collection[str]) -> bool:
    shared = len(set(one).intersection(other))
    return shared > 0 and 2 * shared > min(len(one), len(other))


def families_of(tracked: Sequence[Tracked]) -> list[Family]:
    group_of = {each.key: [each] for each in tracked}
    for one, other in combinations(tracked, 2):
        if group_of[one.key] is not group_of[other.key] and _are_one_topic(one, other):
            joined = group_of[one.key] + group_of[other.key]
            group_of |= {each.key: joined for each in joined}
    return sorted({Family.of(group) for group in group_of.values()}, key=lambda family: family.primary.key)


def _are_one_topic(one: Tracked, other: Tracked) -> bool:
    if one.topic.id and one.topic.id == other.topic.id:
        return True
    if one.repo != other.repo:
        return False
    if one.duplicate_of == other.issue or other.duplicate_of == one.issue:
        return True
    # A maintainer who reopens the later one after we closed it as a duplicate has said that they differ.
    later = max(one, other, key=lambda each: each.issue)
    return not (later.reopened_at and not later.relapsed) and share_evidence(one.evidence, other.evidence)


def anchors_of(families: Sequence[Family]) -> list[Anchor]:
    taken = {each.topic.id for family in families for each in family.issues}
    anchors = []
    for family in families:
        topics = [each.topic for each in family.issues]
        aliases = {topic.id for topic in topics} | ({alias for topic in topics for alias in topic.aliases} - taken)
        anchors.append(
            replace(
                topics[0],
                aliases=tuple(sorted(aliases - {topics[0].id})),
                examples=tuple({example.id: example for topic in topics for example in topic.examples}.values()),
                quoted=tuple(dict.fromkeys(id_ for topic in topics for id_ in topic.quoted)),
            )
        )
    return anchors


def family_by_topic(topics: Sequence[Topic], families: Sequence[Family]) -> dict[str, Family]:
    """Topics that the settings merge have one family."""
    by_id = {family.primary.topic.id: family for family in families}
    found = {}
    for topic in topics:
        ids = dict.fromkeys((topic.id, *topic.aliases))
        if issues := [each for id_ in ids if id_ in by_id for each in by_id[id_].issues]:
            found[topic.id] = Family.of(issues)
    return found
