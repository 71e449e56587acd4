"""Derive the wanted issues from the whole archive, and list the difference from those that exist."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from thrice.model import Span
from thrice.plan.actions import Action, CloseDuplicate, Open, Plan, Reopen, Update
from thrice.plan.drafting import digest_of, draft, named
from thrice.plan.existing import Editable, Existing
from thrice.render import issue as wording
from thrice.render.marker import Marker
from thrice.settings import Settings
from thrice.tracking.filing import Caps, by_priority, objection
from thrice.tracking.ledger import Ledger
from thrice.tracking.recurrence import EVIDENCE_SHOWN, one_for_each_pull
from thrice.tracking.report import TopicReport
from thrice.tracking.survey import Survey, survey
from thrice.tracking.window import Window

# Filing a topic anchors it, which can move a finding or two. Settling that now keeps the next run quiet.
_MOST_PASSES = 5
_FORGOTTEN_KEPT = 500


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


class _Wants(Struct):
    new: dict[str, Marker] = {}  # By topic id.
    changed: dict[int, Marker] = {}  # By issue number.
    relapses: set[int] = set()
    held_back: dict[str, str] = {}


def make_plan(ledger: Ledger, settings: Settings, existing: Existing, view: View, *, upkeep_only: bool = False) -> Plan:
    """`upkeep_only` closes duplicates and withdraws quotes, and publishes nothing new."""
    wants = _Wants()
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
        wants = _Wants(held_back=wants.held_back)
    actions, published, warnings = _act(found, wants, existing)
    report = replace(found.report, topics=tuple(_with_note(entry, wants) for entry in found.report.topics))
    return Plan(report, () if settings.report_only else tuple(actions), published, tuple(warnings))


def _anchors(wants: _Wants, existing: Existing) -> object:
    markers = {number: each.marker.without(existing.withdrawn) for number, each in existing.editable.items()}
    return {key: marker.anchor for key, marker in (*markers.items(), *wants.changed.items(), *wants.new.items())}


def _want(found: Survey, earlier: _Wants, settings: Settings, existing: Existing, view: View) -> _Wants:
    wants = _Wants()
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
    earlier: _Wants,
    wants: _Wants,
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


def _act(found: Survey, wants: _Wants, existing: Existing) -> tuple[list[Action], dict[int, frozenset[int]], list[str]]:
    forgotten = tuple(sorted(existing.forgotten)[-_FORGOTTEN_KEPT:])
    unrecorded = set(forgotten).difference(*(each.marker.forgotten for each in existing.editable.values()))
    topic_of = {each.issue: id_ for id_, family in found.families.items() for each in family.issues}
    actions: list[Action] = []
    markers: list[tuple[str, Marker]] = []
    warnings = [
        f"Issue {number} has a Thrice marker that this version cannot read, so no topic is filed. "
        "Upgrade Thrice, or delete the marker's line."
        for number in existing.unreadable
    ]
    for number, ours in sorted(existing.editable.items()):
        id_ = topic_of[number]
        marker = wants.changed.get(number) or ours.marker.without(existing.withdrawn)
        if not marker.name:
            marker = named(marker, found.entries[id_].topic)
        family = found.families[id_]
        is_surplus = number in (each.issue for each in family.surplus)
        if marker != ours.marker or is_surplus or unrecorded:
            action, marker = _edit(id_, ours, replace(marker, forgotten=forgotten), found, wants, is_surplus)
            if len(action.body) > wording.MAX_BODY_LENGTH:
                warnings.append(f"Issue {number} is too long to update. Move what was added to it into a comment.")
                continue
            actions.append(action)
            unrecorded = set()
        markers.append((id_, marker))
    for id_, marker in wants.new.items():
        actions.append(Open(id_, wording.title_of(marker.name), wording.body_of(replace(marker, forgotten=forgotten))))
        markers.append((id_, marker))
    published: dict[int, frozenset[int]] = {}
    for id_, marker in markers:
        members = found.entries[id_].topic.members
        understudies = frozenset([each.comment_id for each in members if each.comment_id and each.quotable][:200])
        published |= dict.fromkeys(marker.published, understudies)
    return actions, published, warnings


def _edit(
    id_: str, ours: Editable, marker: Marker, found: Survey, wants: _Wants, is_surplus: bool
) -> tuple[Update, Marker]:
    issue = ours.issue
    # A title that a maintainer changed is theirs.
    is_renamed = marker.name != ours.marker.name and issue.title == wording.title_of(ours.marker.name)
    title = wording.title_of(marker.name) if is_renamed else None
    unquote = frozenset(ours.marker.told).difference(marker.told)
    if is_surplus:
        original = found.families[id_].primary.issue
        body = f"Duplicate of #{original}.\n\n{wording.body_of(marker, issue.body)}"
        return CloseDuplicate(id_, issue.number, body, title, unquote, original=original), marker
    if issue.number not in wants.relapses:
        return Update(id_, issue.number, wording.body_of(marker, issue.body), title, unquote), marker
    effect, since = found.aftermaths[id_]
    quotes = [wording.quote_of(finding) for finding in one_for_each_pull(since)[:EVIDENCE_SHOWN]]
    told = tuple(dict.fromkeys((*marker.told, *(quote.comment_id for quote in quotes if quote.comment_id))))
    marker = replace(marker, relapsed=True, told=told)
    reopen = Reopen(
        id_,
        issue.number,
        wording.body_of(marker, issue.body),
        title,
        unquote,
        comment=wording.relapse_comment(effect, len({finding.pull_key for finding in since}), quotes),
        comment_marker=wording.relapse_marker(effect.closed_at),
    )
    return reopen, marker


def _with_note(entry: TopicReport, wants: _Wants) -> TopicReport:
    if reason := wants.held_back.get(entry.topic.id):
        return replace(entry, state="waiting" if entry.state == "recurring" else entry.state, state_note=reason)
    return entry
