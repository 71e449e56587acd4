"""Format version 1 of the archive. docs/archive.md describes it, and released fields never change."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from thrice.model import Anchor, Remark, ReviewStatus, Surface

FORMAT_VERSION = 1
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)

Time = Annotated[datetime, Meta(tz=True)]
# "pulls" is pull requests with their review bodies, which GitHub lists together.
Listing = Literal["pulls", "inline", "conversation", "issues"]
IssueState = Literal["open", "fixed", "muted", "duplicate", "gone"]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    v: int
    key: str
    repo: str = ""  # host/owner/name, in lower case.
    verified: bool = False  # Read from GitHub by Thrice, rather than imported.
    updated_at: Time | None = None  # GitHub's timestamp.
    parser: int = 0
    revision: int = 0  # Orders different readings of one version, as after a change of settings.


class Pull(Record, frozen=True, kw_only=True, tag="pull"):
    pr: int
    author: str | None = None
    association: str | None = None
    opened_at: Time | None = None
    merged_at: Time | None = None
    head_branch: str | None = None
    head_repo: str | None = None


class Review(Record, frozen=True, kw_only=True, tag="review"):
    pr: int
    surface: Surface
    comment_id: int
    reviewer: str
    login: str
    created_at: Time
    url: str
    status: ReviewStatus
    node_id: str | None = None
    commit: str | None = None
    edition: str | None = None  # Which commit or run this text is about, for a comment rewritten in place.
    run_id: int | None = None
    layout: str | None = None
    declared_inline: int | None = None
    declared_here: int | None = None
    findings: tuple[Remark, ...] = ()

    @property
    def at(self) -> datetime:
        return self.updated_at if self.edition and self.updated_at else self.created_at


class Reply(Record, frozen=True, kw_only=True, tag="outcome"):
    comment_id: int
    reply_to: int
    created_at: Time
    outcome: Literal["accepted", "rejected", "unknown"]


class Refusal(Record, frozen=True, kw_only=True, tag="refusal"):
    pr: int
    surface: Surface
    comment_id: int
    login: str
    created_at: Time
    url: str
    reason: str


class Baseline(Struct, frozen=True):
    """A topic's reach as its issue last gave it, for when the rounds behind it have left the archive."""

    hits: int
    total: int
    reviewer: str  # Who raised it most.


class Tracked(Record, frozen=True, kw_only=True, tag="topic"):
    """An issue of ours, as last seen."""

    issue: int
    url: str
    state: IssueState
    topic: Anchor  # Its name is empty once the comment that it came from is forgotten or deleted.
    created_at: Time
    closed_at: Time | None = None
    reopened_at: tuple[Time, ...] = ()
    duplicate_of: int | None = None
    evidence: tuple[str, ...] = ()  # Findings that the topic held when it was filed.
    named_after: int | None = None  # The comment whose title is the topic's name.
    baseline: Baseline | None = None
    relapsed: bool = False


class Coverage(Record, frozen=True, kw_only=True, tag="coverage"):
    """All that was last updated in this span has been read, and is in the archive."""

    listing: Listing
    trust: str
    start: Time
    end: Time
    cursor: str | None = None  # Where a newest-first listing goes on, before `start`.


class Forgotten(Record, frozen=True, kw_only=True, tag="forgotten"):
    comment_id: int


class Deleted(Record, frozen=True, kw_only=True, tag="deleted"):
    comment_id: int


class PrototypeRound(Record, frozen=True, kw_only=True, tag="prototype"):
    """One of the prototype's lines. It stays in the file in its own shape."""

    round: int
    occurred_at: datetime | None
    lines: tuple[str, ...]


class Foreign(Record, frozen=True, kw_only=True, tag="foreign"):
    """A type from a later release of this format version: kept, and otherwise ignored."""


StoredRecord = Pull | Review | Reply | Refusal | Tracked | Coverage | Forgotten | Deleted


def key_of(repo: str, *parts: object) -> str:
    return "/".join([repo, *map(str, parts)])


def pull_key(repo: str, pr: int) -> str:
    return key_of(repo, "pull", pr)


def forgotten(repo: str, comment_id: int) -> Forgotten:
    return Forgotten(v=FORMAT_VERSION, key=key_of(repo, "forgotten", comment_id), repo=repo, comment_id=comment_id)


def deleted(repo: str, comment_id: int) -> Deleted:
    return Deleted(v=FORMAT_VERSION, key=key_of(repo, "deleted", comment_id), repo=repo, comment_id=comment_id)
