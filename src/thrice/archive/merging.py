"""The archive in memory: one winner for each key, whatever order the lines came in."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from thrice.archive.forgetting import scrub
from thrice.archive.lines import Entry, entry_of
from thrice.archive.records.base import LONG_AGO, Record
from thrice.archive.records.keeping import Coverage, Forgotten

R = TypeVar("R", bound=Record)


class Archive:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._winners: dict[str, Entry] = {}
        self.forgotten: set[tuple[str, int]] = set()
        # Coverage alone is saved only when it spares the next run real work, so that a quiet run writes nothing.
        self.coverage_is_news = False
        self.merge(entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._winners.values())

    def all(self, kind: type[R], repo: str | None = None) -> list[R]:
        records = (record for record, _ in self if isinstance(record, kind) and repo in (None, record.repo))
        return sorted(records, key=lambda record: record.key)

    def get(self, kind: type[R], key: str) -> R | None:
        entry = self._winners.get(key)
        return entry.record if entry and isinstance(entry.record, kind) else None

    def lacks(self, other: "Archive") -> list[Entry]:
        return [entry for entry in other if self.get(Record, entry.record.key) != entry.record]

    def merge(self, entries: Iterable[Entry]) -> list[Entry]:
        """Take in those that win, and return them in an order that is safe to write."""
        entries = list(entries)
        stones = {(each.repo, each.comment_id) for each, _ in entries if isinstance(each, Forgotten)}
        if not stones <= self.forgotten:
            self.forgotten |= stones
            self._winners = {key: scrub(entry, self.forgotten) for key, entry in self._winners.items()}
        won: dict[str, Entry] = {}
        for entry in entries:
            key = entry.record.key
            holder = self._winners.get(key)
            if entry is holder:
                continue
            entry = scrub(entry, self.forgotten)
            if holder is None or _beats(entry, holder):
                won[key] = self._winners[key] = entry
        # Coverage goes last, so a write that is cut short never claims what it did not store.
        return sorted(won.values(), key=lambda entry: isinstance(entry.record, Coverage))

    def observe(self, record: Record) -> bool:
        """Take in what was just read, unless it says nothing new or is older. True if the archive changed."""
        record = scrub(entry_of(record), self.forgotten).record
        if holder := self._winners.get(record.key):
            known = holder.record
            if replace(record, updated_at=known.updated_at, revision=known.revision) == known:
                return False
            if _standing(record) == _standing(known):
                record = replace(record, revision=known.revision + 1)
        return bool(self.merge([entry_of(record)]))


def _standing(record: Record) -> tuple[bool, datetime, int]:
    return record.verified, record.updated_at or LONG_AGO, record.parser


def _beats(challenger: Entry, holder: Entry) -> bool:
    if challenger.record == holder.record:
        return False

    def rank(record: Record) -> tuple[object, ...]:
        return *_standing(record), record.revision, hashlib.sha256(msgspec.json.encode(record)).digest()

    return rank(challenger.record) > rank(holder.record)
