"""Which topics get an issue now. A busy repository has over a hundred that recur, so filing is sparing."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from thrice.archive.records.issues import Tracked
from thrice.issue_state.lifecycle import share_evidence
from thrice.model import Severity
from thrice.settings import Settings
from thrice.tracking.report import TopicReport
from thrice.tracking.survey import Survey

_WEEK = timedelta(days=7)
_WEIGHTS: dict[Severity | None, float] = {"critical": 2, "high": 1.25, "medium": 1, None: 1, "low": 0.75}


class Caps:
    """Counted from the issues themselves, so that a lost archive cannot reset them."""

    def __init__(self, tracked: Sequence[Tracked], settings: Settings, now: datetime) -> None:
        self._limits = settings.issues
        self._open = sum(each.state == "open" for each in tracked)
        self._recent = sum(now - time < _WEEK for each in tracked for time in (each.created_at, *each.reopened_at))

    def take(self) -> str | None:
        """Use up one place, or say why there is none."""
        if self._open >= self._limits.max_open:
            return f"behind the cap of {self._limits.max_open} open issues"
        if self._recent >= self._limits.max_per_week:
            return f"behind the cap of {self._limits.max_per_week} issues in 7 days"
        self._open += 1
        self._recent += 1
        return None


def by_priority(entries: Sequence[TopicReport], settings: Settings) -> list[TopicReport]:
    def priority(entry: TopicReport) -> float:
        return (entry.round_count if settings.count == "rounds" else entry.pr_count) * _WEIGHTS[entry.severity]

    return sorted(entries, key=lambda entry: -priority(entry))


def objection(entry: TopicReport, found: Survey, chosen: Mapping[str, object], settings: Settings) -> str | None:
    """Why a recurring topic should not have an issue, the caps aside."""
    topic = entry.topic
    if entry.share < settings.issues.min_fraction:
        return f"on fewer than {settings.issues.min_share} of the reviewed PRs"
    if topic.vague:
        return "its findings are too loosely related"
    if not entry.quotes:
        return "all its comments were deleted"
    members = {finding.id for finding in topic.members}
    for other_id, other in found.entries.items():
        family = found.families.get(other_id)
        if other_id == topic.id or not (family or other.topic.muted or other_id in chosen):
            continue
        if other_id in topic.neighbours or topic.id in other.topic.neighbours:
            return f"a near neighbour of {other_id}"
        if family and any(share_evidence(each.evidence, members) for each in family.issues):
            return f"shares its evidence with {other_id}"
    return None
