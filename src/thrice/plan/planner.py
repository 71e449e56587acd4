"""Derive the wanted issues from the whole archive, and list the difference from those that exist."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from thrice.issue_state.reading import Editable, Existing
from thrice.model import Span
from thrice.plan.difference import Wants, difference
from thrice.plan.drafting import digest_of, draft
from thrice.plan.writes import Plan
from thrice.settings import Settings
from thrice.tracking.filing import Caps, by_priority, objection
from thrice.tracking.ledger import Ledger
from thrice.tracking.report import TopicReport
from thrice.tracking.survey import Survey, survey
from thrice.tracking.window import Window

# Filing a topic anchors it, which can move a finding or two. Settling that now keeps the next run quiet.
_MOST_PASSES = 5


class View(Struct, frozen=True):
    """How much of the repository this run can see."""

    now: datetime
    window: Window
    read: Span | None  # The unbroken span that the counts come from.
    is_whole: bool  # It reaches back to the start of the window.

    def may_overwrite(self, earlier: Span | None) -> bool:
        if earlier is None:
            return True
        return (
            self.read is not None
            and self.read.end >= earlier.end
            and (self.is_whole or self.read.start <= earlier.start)
        )


def make_plan(ledger: Ledger, settings: Settings, existing: Existing, view: View, *, upkeep_only: bool = False) -> Plan:
    """`upkeep_only` closes duplicates and withdraws quotes, and publishes nothing new."""
    wants = Wants()
    for _ in range(_MOST_PASSES):
        tracked = [
            replace(each, topic=wants.changed[each.issue].anchor) if each.issue in wants.changed else each
            for each in existing.tracked
        ]
        found = survey(ledger, settings, tracked, view.window, about_to_file=[m.anchor for m in wants.new.values()])
        if upkeep_only:
            break
        earlier, wants = wants, _want(found, wants, settings, existing, view)
        if settings.report_only or _anchors(wants, existing) == _anchors(earlier, existing):
            break
    if settings.report_only:
        wants = Wants(held_back=wants.held_back)
    writes, published, warnings = difference(found, wants, existing, ledger)
    report = replace(found.report, topics=tuple(_with_note(entry, wants) for entry in found.report.topics))
    return Plan(report, () if settings.report_only else tuple(writes), published, tuple(warnings))


def _anchors(wants: Wants, existing: Existing) -> object:
    markers = {number: each.marker.without(existing.withdrawn) for number, each in existing.editable.items()}
    return {key: marker.anchor for key, marker in (*markers.items(), *wants.changed.items(), *wants.new.items())}


def _want(found: Survey, earlier: Wants, settings: Settings, existing: Existing, view: View) -> Wants:
    wants = Wants()
    caps = Caps(existing.tracked, settings, view.now)
    for entry in by_priority([found.entries[id_] for id_ in found.families], settings):
        number = found.families[entry.topic.id].primary.issue
        if number in existing.editable and not entry.topic.muted:
            _want_of_issue(entry, existing.editable[number], found, earlier, wants, caps, settings, existing, view)
    candidates = [entry for entry in found.report.topics if entry.state == "recurring"]
    # Those chosen in an earlier pass stay chosen, or the passes could chase each other.
    for entry in sorted(by_priority(candidates, settings), key=lambda entry: entry.topic.id not in earlier.new):
        id_ = entry.topic.id
        blocked = f"issue {existing.unreadable[0]} has an unreadable marker" if existing.unreadable else None
        if reason := objection(entry, found, wants.new, settings) or blocked or caps.take():
            wants.held_back[id_] = reason
        else:
            wants.new[id_] = draft(entry, found.report, view.read, earlier.new.get(id_))
    return wants


def _want_of_issue(
    entry: TopicReport,
    ours: Editable,
    found: Survey,
    earlier: Wants,
    wants: Wants,
    caps: Caps,
    settings: Settings,
    existing: Existing,
    view: View,
) -> None:
    number, marker = ours.issue.number, ours.marker.without(existing.withdrawn)
    if not view.may_overwrite(marker.view):
        return
    latest = earlier.changed.get(number, marker)
    after = found.aftermaths.get(entry.topic.id)
    if ours.issue.is_open:
        is_stale = digest_of(entry) != marker.digest or marker.facts.effect or marker != ours.marker
        if is_stale and entry.finding_count:
            wants.changed[number] = draft(entry, found.report, view.read, latest)
    elif after and view.is_whole:
        if after.is_relapse and entry.recommended_action != "tune-reviewer":
            reason = "`issues.relapse` is `report`" if settings.issues.relapse == "report" else caps.take()
            if reason is None:
                wants.changed[number] = draft(entry, found.report, view.read, latest)
                wants.relapses.add(number)
                return
            wants.held_back[entry.topic.id] = f"not reopened: {reason}"
        shown = marker.facts.effect
        is_news = not shown or (shown.verdict, shown.closed_at) != (after.effect.verdict, after.effect.closed_at)
        if is_news and after.effect.verdict != "too early":
            wants.changed[number] = replace(marker, view=view.read, facts=replace(marker.facts, effect=after.effect))


def _with_note(entry: TopicReport, wants: Wants) -> TopicReport:
    if reason := wants.held_back.get(entry.topic.id):
        return replace(entry, state="waiting" if entry.state == "recurring" else entry.state, state_note=reason)
    return entry
