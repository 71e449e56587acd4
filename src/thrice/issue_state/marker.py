"""The marker in an issue's body, format version 1. It holds all that the body says, and all that the topic needs."""

import base64
import json
import re
from collections.abc import Set
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from thrice.model import Anchor, Effect, Remedy, Span

MARKER_VERSION = 1
_MARKER = re.compile(r"<!-- thrice:topic v([0-9]{1,9}) (.*?) ?-->[ \t\r]*")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})(.*)")


class QuotedFinding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: str
    text: str
    reviewer: str
    comment_id: int | None = None
    pr: int | None = None
    path: str | None = None
    url: str | None = None


class Facts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pr_count: int = 0
    finding_count: int = 0
    accepted_count: int = 0
    reviewed_prs: int = 0
    dates: Span | None = None
    weekly: tuple[int, ...] = ()
    hot_paths: tuple[tuple[str, int], ...] = ()
    reviewers: tuple[tuple[str, int], ...] = ()
    quotes: tuple[QuotedFinding, ...] = ()
    guidance: str | None = None
    remedies: tuple[Remedy, ...] = ()
    effect: Effect | None = None


class Marker(Anchor, frozen=True, kw_only=True):
    view: Span | None = None  # What the run that wrote the facts had read.
    facts: Facts = Facts()
    digest: str = ""  # Of the evidence behind the facts. Time passing does not change it.
    evidence: tuple[str, ...] = ()
    named_after: int | None = None
    relapsed: bool = False
    told: tuple[int, ...] = ()  # Comments quoted in our comments on the issue.
    nodes: tuple[tuple[int, str], ...] = ()  # Quoted comments and their GraphQL ids, to see deletions with no archive.
    forgotten: tuple[int, ...] = ()  # So that forgetting outlasts an old copy of the archive.
    lines: str = ""  # Hashes of the lines that we wrote, to tell them from what people add.

    @property
    def anchor(self) -> Anchor:
        return Anchor(*(getattr(self, name) for name in Anchor.__struct_fields__))

    @property
    def published(self) -> set[int]:
        """The comments whose words the issue holds."""
        sources = [each.comment_id for each in self.examples] + [each.comment_id for each in self.facts.quotes]
        return set(filter(None, (*sources, *self.told, self.named_after)))

    def without(self, comment_ids: Set[int]) -> "Marker":
        lost_name = self.named_after in comment_ids
        quotes = tuple(each for each in self.facts.quotes if each.comment_id not in comment_ids)
        return replace(
            self,
            name="" if lost_name else self.name,
            named_after=None if lost_name else self.named_after,
            examples=tuple(each for each in self.examples if each.comment_id not in comment_ids),
            facts=replace(self.facts, quotes=quotes),
            told=tuple(each for each in self.told if each not in comment_ids),
        )


class Found(NamedTuple):
    line: int  # Counted from 0.
    marker: Marker | None  # None if not even the topic's id can be read.
    is_ours_to_edit: bool  # False for a later version, which still blocks refiling.


def encode(marker: Marker) -> str:
    payload = base64.urlsafe_b64encode(msgspec.json.encode(marker)).decode().rstrip("=")
    return f"<!-- thrice:topic v{MARKER_VERSION} {payload} -->"


def find(body: str) -> Found | None:
    """The first marker that stands on a line of its own, outside any code fence."""
    fence, fenced = "", None
    for index, line in enumerate(body.split("\n")):
        if match := _MARKER.fullmatch(line):
            if not fence:
                return Found(index, *_decode(int(match[1]), match[2]))
            fenced = fenced or Found(index, *_decode(int(match[1]), match[2]))
        elif bars := _FENCE.match(line):
            if not fence and "`" not in bars[2]:
                fence = bars[1]
            elif fence and bars[1].startswith(fence) and not bars[2].strip():
                fence, fenced = "", None
    # A fence that someone forgot to close must not hide the marker, or the topic would be filed again.
    return fenced


def _decode(version: int, payload: str) -> tuple[Marker | None, bool]:
    try:
        fields = json.loads(base64.urlsafe_b64decode(payload + "=="))
    except (ValueError, RecursionError):
        return None, False
    if version == MARKER_VERSION:
        try:
            return msgspec.convert(fields, Marker), True
        except msgspec.ValidationError:
            pass
    if not isinstance(fields, dict) or not isinstance(fields.get("id"), str):
        return None, False
    marker = Marker(fields["id"], fields["id"])
    for field in msgspec.structs.fields(Marker):
        try:
            marker = replace(marker, **{field.name: msgspec.convert(fields[field.name], field.type)})
        except (KeyError, msgspec.ValidationError):
            continue
    return marker, False
