"""Records of our issues."""

from collections.abc import Set
from typing import Any, Literal

from msgspec import Struct

from thrice.archive.records.base import Record, Time
from thrice.model import Anchor

IssueState = Literal["open", "fixed", "muted", "duplicate", "gone"]
_REMEMBERED = ("examples", "added", "dropped")


class Baseline(Struct, frozen=True):
    """A topic's reach as its issue last gave it, for when the rounds behind it have left the archive."""

    hits: int
    total: int
    reviewer: str  # Who raised it most.


class Tracked(Record, frozen=True, kw_only=True, tag="topic"):
    """An issue of ours, as last seen."""

    BLANKED = ("topic",)
    WORDLESS = ("url", "evidence", "baseline")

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

    @property
    def sources(self) -> tuple[int | None, ...]:
        return self.named_after, *(each.comment_id for name in _REMEMBERED for each in getattr(self.topic, name))

    def blanked(self, fields: dict[str, Any], gone: Set[int | None]) -> dict[str, Any]:
        topic = dict(fields["topic"])
        for name in topic.keys() & _REMEMBERED:
            topic[name] = [each for each in topic[name] if each.get("comment_id") not in gone]
        if self.named_after in gone:
            topic["name"] = ""
            fields = {name: value for name, value in fields.items() if name != "named_after"}
        return fields | {"topic": topic}
