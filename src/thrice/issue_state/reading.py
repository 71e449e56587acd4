"""Which of a repository's issues are ours, and what the archive should know of them."""

import hashlib
from collections.abc import Iterable, Set
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from thrice.archive.lines import entry_of
from thrice.archive.merging import Archive
from thrice.archive.records.base import FORMAT_VERSION, key_of
from thrice.archive.records.issues import Baseline, Tracked
from thrice.archive.records.keeping import Deleted, forgotten
from thrice.issue_state import marker as markers
from thrice.issue_state.lifecycle import state_of
from thrice.issue_state.marker import Marker
from thrice.model import Author, Issue, Repo
from thrice.reviews.apps import bare
from thrice.reviews.trust import is_actions_bot, is_listed, is_member
from thrice.settings import Settings


class Editable(Struct, frozen=True):
    issue: Issue
    marker: Marker


class Existing(Struct):
    tracked: list[Tracked] = []
    editable: dict[int, Editable] = {}
    frozen: list[int] = []  # Ours, with a marker that we can read only in part.
    unreadable: list[int] = []  # Ours, about a topic that we cannot tell.
    copied: list[Issue] = []  # Our marker, under an author who is not trusted.
    forgotten: frozenset[int] = frozenset()
    withdrawn: frozenset[int] = frozenset()  # Forgotten or deleted: never to be published.

    @property
    def nodes(self) -> dict[int, str]:
        return {id_: node for each in self.editable.values() for id_, node in each.marker.nodes}


def authors_digest(settings: Settings) -> str:
    """Changes whenever issues that were read already might be judged differently."""
    return hashlib.sha256(repr((settings.issues.authors, settings.members)).encode()).hexdigest()[:8]


def is_our_author(author: Author, repo: Repo, viewer: str | None, settings: Settings) -> bool:
    """A marker proves nothing alone: anyone can copy one."""
    if author.is_bot:
        apps = (*settings.issues.authors, *([viewer] if viewer and viewer.endswith("[bot]") else []))
        return is_actions_bot(author, repo.host) or bare(author.login) in map(bare, apps)
    return is_listed(author.login, (viewer or "",)) or is_member(author.login, author.association, settings)


def take_stock(
    archive: Archive,
    repo: Repo,
    issues: Iterable[Issue],
    gone: Set[int],
    viewer: str | None,
    settings: Settings,
    now: datetime,
) -> Existing:
    """Bring the archive up to date with the issues as they are now."""
    existing = Existing()
    known = {each.issue: each for each in archive.all(Tracked, repo.key)}
    ours: list[tuple[Issue, Marker | None]] = []
    for issue in issues:
        found = markers.find(issue.body)
        is_known = issue.number in known and known[issue.number].verified
        if not (is_known or is_our_author(issue.author, repo, viewer, settings)):
            existing.copied += [issue] if found else []
        elif found and found.marker:
            ours.append((issue, found.marker))
            if found.is_ours_to_edit:
                existing.editable[issue.number] = Editable(issue, found.marker)
            else:
                existing.frozen.append(issue.number)
        elif issue.number in known:
            ours.append((issue, None))
        elif found:
            existing.unreadable.append(issue.number)

    archive.merge(entry_of(forgotten(repo.key, id_)) for _, marker in ours if marker for id_ in marker.forgotten)
    existing.forgotten = frozenset(id_ for key, id_ in archive.forgotten if key == repo.key)
    existing.withdrawn = existing.forgotten | {each.comment_id for each in archive.all(Deleted, repo.key)}
    for issue, marker in ours:
        record = _record(repo, issue, marker.without(existing.withdrawn)) if marker else known[issue.number]
        known[issue.number] = replace(
            record,
            verified=True,
            state=state_of(issue),
            closed_at=issue.closed_at,
            reopened_at=issue.reopened_at or (known[issue.number].reopened_at if issue.number in known else ()),
            duplicate_of=issue.duplicate_of,
        )
    for number in gone & known.keys():
        known[number] = replace(known[number], verified=True, state="gone")
    for record in known.values():
        archive.observe(replace(record, updated_at=max(now, record.updated_at or now)))
    existing.tracked = archive.all(Tracked, repo.key)
    return existing


def _record(repo: Repo, issue: Issue, marker: Marker) -> Tracked:
    facts = marker.facts
    has_baseline = facts.reviewers and 0 < facts.pr_count <= facts.reviewed_prs
    return Tracked(
        v=FORMAT_VERSION,
        key=key_of(repo.key, "issue", issue.number),
        repo=repo.key,
        issue=issue.number,
        url=issue.url,
        state=state_of(issue),
        topic=marker.anchor,
        created_at=issue.created_at,
        evidence=marker.evidence,
        named_after=marker.named_after,
        baseline=Baseline(facts.pr_count, facts.reviewed_prs, facts.reviewers[0][0]) if has_baseline else None,
        relapsed=marker.relapsed,
    )
