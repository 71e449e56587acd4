"""The marker, and so the body, that a topic's issue should have."""

import hashlib
import re

import msgspec
from msgspec.structs import asdict, replace

from thrice.issue_state.lifecycle import evidence_of
from thrice.issue_state.marker import Facts, Marker
from thrice.model import Span, Topic
from thrice.render.issue import quote_of
from thrice.topics.anchors import remember
from thrice.tracking.report import Report, TopicReport


def digest_of(entry: TopicReport) -> str:
    """Changes with the evidence, but not as the window slides or other PRs are reviewed, so a quiet run is quiet."""
    topic = entry.topic
    members = sorted((each.id, each.title, each.text, each.outcome == "rejected") for each in topic.members)
    return hashlib.sha256(msgspec.json.encode([topic.name, topic.kind, topic.guidance, members])).hexdigest()[:12]


def draft(entry: TopicReport, report: Report, view: Span | None, previous: Marker | None) -> Marker:
    topic = entry.topic
    anchor = remember(topic, previous.anchor if previous else None, entry.quotes)
    marker = previous or Marker(topic.id, topic.name, evidence=evidence_of(topic))
    return replace(
        named(marker, topic),
        **asdict(anchor),
        view=view,
        digest=digest_of(entry),
        facts=Facts(
            pr_count=entry.pr_count,
            finding_count=entry.finding_count,
            accepted_count=entry.accepted_count,
            reviewed_prs=report.reviewed_prs,
            dates=Span(report.first_round, report.end) if report.first_round and report.end else None,
            weekly=entry.weekly,
            hot_paths=entry.hot_paths,
            reviewers=entry.reviewers[:5],
            quotes=tuple(map(quote_of, entry.quotes)),
            guidance=topic.guidance,
            remedies=entry.remedies,
        ),
    )


def named(marker: Marker, topic: Topic) -> Marker:
    """Notes whose words the name is, so that it can be withdrawn with them."""
    if topic.named_by != "reviewer":
        return replace(marker, name=topic.name, named_after=None)
    if marker.named_after and marker.name == topic.name:
        return marker
    words = set(re.findall(r"\w+", topic.name.lower()))
    source = max(
        (each for each in topic.members if each.quotable),
        key=lambda each: (each.title == topic.name, len(words.intersection(re.findall(r"\w+", each.title.lower())))),
        default=None,
    )
    return replace(marker, name=topic.name, named_after=source.comment_id if source else None)
