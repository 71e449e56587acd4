"""Put topics, their reach and their issues together into a report."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from thrice.archive.records.issues import Tracked
from thrice.issue_state import lifecycle
from thrice.issue_state.lifecycle import Family
from thrice.model import SEVERITIES, Anchor, Topic
from thrice.settings import Settings
from thrice.topics.grouping import group
from thrice.tracking import health
from thrice.tracking.effect import Aftermath, aftermath
from thrice.tracking.ledger import Ledger
from thrice.tracking.recurrence import measure
from thrice.tracking.report import Report, TopicReport
from thrice.tracking.window import Window


class Survey(NamedTuple):
    report: Report
    entries: dict[str, TopicReport]  # By topic id, those with nothing in the window too.
    families: dict[str, Family]
    aftermaths: dict[str, Aftermath]


def find_topics(
    ledger: Ledger, settings: Settings, tracked: Sequence[Tracked], about_to_file: Sequence[Anchor] = ()
) -> tuple[tuple[Topic, ...], dict[str, Family]]:
    families = lifecycle.families_of(tracked)
    anchors = [*lifecycle.anchors_of(families), *about_to_file]
    topics = group(ledger.findings, settings, anchors)
    return topics, lifecycle.family_by_topic(topics, families)


def survey(
    ledger: Ledger,
    settings: Settings,
    tracked: Sequence[Tracked],
    window: Window,
    *,
    about_to_file: Sequence[Anchor] = (),
    ends_at_newest_round: bool = False,
) -> Survey:
    topics, families = find_topics(ledger, settings, tracked, about_to_file)
    rounds = [each for each in ledger.rounds if window.holds(each.at)]
    findings = [each for each in ledger.findings if window.holds(each.at)]
    idle = [each for each in ledger.idle if window.holds(each.at)]
    reviewed_prs = len({each.pull_key for each in rounds} | {each.pull_key for each in findings})
    first = min((each.at for each in rounds if each.at), default=None)
    weeks = window.weeks(first)

    entries, aftermaths = {}, {}
    for topic in topics:
        entry = measure(topic, settings, window, len(weeks), reviewed_prs)
        if topic.id in families:
            issue = families[topic.id].primary
            if issue.state == "fixed" and issue.closed_at:
                aftermaths[topic.id] = aftermath(
                    issue, issue.closed_at, topic.members, ledger, window, settings.window_length
                )
            entry = _with_issue(entry, issue, aftermaths.get(topic.id))
        entries[topic.id] = entry

    def rank(entry: TopicReport) -> tuple[object, ...]:
        reach = entry.round_count if settings.count == "rounds" else entry.pr_count
        severity = SEVERITIES.index(entry.severity or "medium")
        return not entry.recurs, entry.topic.vague, -reach, severity, -entry.finding_count, entry.topic.id

    ranked = sorted(entries.values(), key=rank)
    rejected = [entry for entry in ranked if entry.recommended_action == "tune-reviewer"]
    report = Report(
        repos=tuple(sorted({review.repo.partition("/")[2] for each in rounds for review in each.reviews[:1]})),
        window=settings.window,
        start=window.start or first,
        first_round=first,
        end=window.end,
        ends_at_newest_round=ends_at_newest_round,
        threshold=settings.threshold,
        count=settings.count,
        reviewed_prs=reviewed_prs,
        round_count=len({each.key for each in rounds}),
        finding_count=len(findings),
        weeks=weeks,
        topics=tuple(
            entry
            for entry in ranked
            if entry.recommended_action != "tune-reviewer" and (entry.finding_count or entry.issue_number)
        ),
        mostly_rejected=tuple(sorted(rejected, key=lambda entry: -entry.rejected_count)),
        reviewers=health.reviewer_rows(rounds, findings, idle),
        health=health.health_notes(ledger, window),
    )
    return Survey(report, entries, families, aftermaths)


def _with_issue(entry: TopicReport, issue: Tracked, after: Aftermath | None) -> TopicReport:
    entry = replace(entry, issue_number=issue.issue, issue_url=issue.url, effect=after.effect if after else None)
    if issue.state == "duplicate":
        return replace(entry, state="muted", state_note="closed as a duplicate of an issue that is not ours")
    if entry.topic.muted:
        return entry
    if (after and after.is_relapse) or (issue.state == "open" and issue.relapsed):
        return replace(entry, state="relapsed")
    return replace(entry, state=issue.state)
