"""Records about the archive itself: what it has read, what it has forgotten, and lines that are not its own."""

from datetime import datetime
from typing import Literal

from thrice.archive.records.base import FORMAT_VERSION, Record, Time, key_of

# "pulls" is pull requests with their review bodies, which GitHub lists together.
Listing = Literal["pulls", "inline", "conversation", "issues"]


class Coverage(Record, frozen=True, kw_only=True, tag="coverage"):
    """All that was last updated in this span has been read, and is in the archive."""

    WORDLESS = ("trust", "cursor")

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


KeepingRecord = Coverage | Forgotten | Deleted


def forgotten(repo: str, comment_id: int) -> Forgotten:
    return Forgotten(v=FORMAT_VERSION, key=key_of(repo, "forgotten", comment_id), repo=repo, comment_id=comment_id)


def deleted(repo: str, comment_id: int) -> Deleted:
    return Deleted(v=FORMAT_VERSION, key=key_of(repo, "deleted", comment_id), repo=repo, comment_id=comment_id)
