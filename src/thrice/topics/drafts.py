"""A topic while it is being put together."""

import hashlib
import re
from base64 import b32decode, b32encode
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from thrice.model import Anchor, Finding

if TYPE_CHECKING:
    from thrice.topics.naming import Wording

NamedBy = Literal["user", "catalogue", "reviewer"]

TAG_LENGTH = 6
_TAG = re.compile(f"[a-z2-7]{{{TAG_LENGTH}}}")


@dataclass(eq=False)
class Draft:
    id: str
    origin: Literal["user", "tracked", "discovered"]
    rows: list[int] = field(default_factory=list)  # Places in `Pool.findings`.
    examples: list[int] = field(default_factory=list)  # The rows of its anchor's examples, wherever those now are.
    name: str | None = None
    named_by: NamedBy = "reviewer"
    kind: str | None = None
    guidance: str | None = None
    keywords: list[str] = field(default_factory=list)  # One for each finding that a keyword brought in.
    aliases: set[str] = field(default_factory=set)
    muted: bool = False
    wording: "Wording | None" = None  # Kept from choosing the id, for choosing the name.


@dataclass(frozen=True)
class Profile:
    """How well a group of findings holds together."""

    rows: list[int]  # Most typical first.
    likeness: list[float]
    cohesion: float = 1.0  # The average likeness of two members.
    kind: str | None = None  # On a clear match.
    nearest_kind: str | None = None  # On a likely one.


class Pool:
    """The archive's findings, and stand-ins for the examples that only an issue still remembers.

    They are ordered by a hash of their ids, so the order of the input cannot matter and the first are a fair sample.
    """

    def __init__(self, findings: Sequence[Finding], anchors: Sequence[Anchor]) -> None:
        known = {finding.id: finding for finding in findings}
        lost = {
            example.id: Finding(
                id=example.id, title=example.title, text=example.text, path=example.path, pull_key=example.id
            )
            for anchor in anchors
            for example in anchor.examples
            if example.id not in known
        }
        self.findings = sorted([*known.values(), *lost.values()], key=lambda finding: _digest(finding.id))
        self.row_of = {finding.id: row for row, finding in enumerate(self.findings)}
        self.stand_ins = frozenset(self.row_of[id_] for id_ in lost)

    def is_quotable(self, row: int) -> bool:
        return self.findings[row].quotable and row not in self.stand_ins

    def tag(self, row: int) -> str:
        """A short code for a finding. It ends the id of the topic that the finding founded."""
        return b32encode(_digest(self.findings[row].id)[:5]).decode().lower()[:TAG_LENGTH]

    def tagged(self, tag: str) -> int | None:
        """The finding with this code. Codes begin the hashes that give the order, so they can be bisected."""
        if not _TAG.fullmatch(tag):
            return None
        least = b32decode(tag.upper().ljust(8, "A"))
        row = bisect_left(self.findings, least, key=lambda finding: _digest(finding.id))
        return row if row < len(self.findings) and self.tag(row) == tag else None

    def age(self, row: int) -> tuple[float, int]:
        """Sorts the oldest first."""
        at = self.findings[row].at
        return at.timestamp() if at else 0, row


def _digest(id_: str) -> bytes:
    return hashlib.sha256(id_.encode(errors="replace")).digest()
