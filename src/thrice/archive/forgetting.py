"""Take a forgotten comment's words out of every record that holds them."""

import json
from collections.abc import Set

from thrice.archive.lines import Entry, entry_from

Comments = Set[tuple[str, int | None]]  # Repository key and comment id.


def scrub(entry: Entry, forgotten: Comments) -> Entry:
    """The same object if it holds none of their words."""
    record = entry.record
    gone = {source for source in record.sources if (record.repo, source) in forgotten} if forgotten else None
    if not gone:
        return entry
    fields = json.loads(entry.line)
    blanked = record.blanked(fields, gone)
    return entry if blanked == fields else entry_from(blanked, record.key)


def may_hold_words(fragment: bytes, forgotten: Comments) -> bool:
    """For a torn line. A review names its comment before any text; a topic's examples name theirs after."""
    return any(b'"topic"' in fragment or str(comment_id).encode() in fragment for _, comment_id in forgotten)
