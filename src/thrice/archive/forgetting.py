"""Take a forgotten comment's words out of every record that holds them."""

import json
from collections.abc import Set

from thrice.archive.lines import Entry, entry_from
from thrice.archive.records import Review, Tracked

Comments = Set[tuple[str, int | None]]  # Repository key and comment id.


def scrub(entry: Entry, forgotten: Comments) -> Entry:
    """The same object if it holds none of their words."""
    record = entry.record
    if isinstance(record, Review) and record.findings and (record.repo, record.comment_id) in forgotten:
        fields = json.loads(entry.line)
        del fields["findings"]
        fields.pop("declared_here", None)
        return entry_from(fields, record.key)
    if isinstance(record, Tracked):
        sources = {record.named_after, *(example.comment_id for example in record.topic.examples)}
        gone = {source for source in sources if (record.repo, source) in forgotten}
        if gone:
            fields = json.loads(entry.line)
            topic = fields["topic"]
            topic["examples"] = [each for each in topic.get("examples", ()) if each.get("comment_id") not in gone]
            if record.named_after in gone:
                topic["name"] = ""
                del fields["named_after"]
            return entry_from(fields, record.key)
    return entry


def may_hold_words(fragment: bytes, forgotten: Comments) -> bool:
    """For a torn line. A review names its comment before any text; a topic's examples name theirs after."""
    return any(b'"topic"' in fragment or str(comment_id).encode() in fragment for _, comment_id in forgotten)
