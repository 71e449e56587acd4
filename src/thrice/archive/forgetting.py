"""Take a forgotten comment's words out of every record that holds them."""

import json
from collections.abc import Set

from thrice.archive.lines import Entry, entry_from


def scrub(entry: Entry, forgotten: Set[int]) -> Entry:
    """The same object if it holds none of those comments' words."""
    record = entry.record
    if forgotten.isdisjoint(record.sources):
        return entry
    fields = json.loads(entry.line)
    blanked = record.blanked(fields, forgotten & set(record.sources))
    return entry if blanked == fields else entry_from(blanked, record.key)


def may_hold_words(fragment: bytes, forgotten: Set[tuple[str, int]]) -> bool:
    """For a torn line. A review names its comment before any text; a topic's examples name theirs after."""
    return any(b'"topic"' in fragment or str(comment_id).encode() in fragment for _, comment_id in forgotten)
