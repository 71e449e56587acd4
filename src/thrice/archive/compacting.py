"""The fewest lines that say all that an archive says."""

import json
from collections import defaultdict
from datetime import datetime

from msgspec.structs import replace

from thrice.archive.lines import Entry, entry_from, entry_of
from thrice.archive.merging import Archive
from thrice.archive.records.base import LONG_AGO, key_of
from thrice.archive.records.keeping import Coverage


def compacted(archive: Archive) -> list[Entry]:
    entries = [at_home(archive, entry) for entry in archive.winners() if not isinstance(entry.record, Coverage)]
    return entries + [entry_of(claim) for claim in _joined(archive.all(Coverage))]


def at_home(archive: Archive, entry: Entry) -> Entry:
    """Under the present name, since the superseded lines may be all that shows two names to be one repository's."""
    stored, moved = entry.record, archive.names.at_home(entry.record)
    if moved is stored:
        return entry
    changes = {
        name: value for name in moved.__struct_fields__ if (value := getattr(moved, name)) != getattr(stored, name)
    }
    return entry_from(json.loads(entry.line) | changes, stored.key)


def _joined(claims: list[Coverage]) -> list[Coverage]:
    """Claims that touch become one. The earliest lends its cursor, which leads on to what is older still."""
    series: dict[Coverage, list[Coverage]] = defaultdict(list)
    for claim in sorted(claims, key=lambda each: (each.start, LONG_AGO - each.end)):
        joined = series[_series(claim)]
        if joined and claim.start <= joined[-1].end:
            joined[-1] = _extended(joined[-1], claim.end)
        else:
            joined.append(claim)
    return sorted((claim for joined in series.values() for claim in joined), key=lambda claim: claim.key)


def is_implied(claim: Coverage, held: list[Coverage]) -> bool:
    series = _series(claim)
    around = (each for each in held if each.start <= claim.start and claim.end <= each.end and each.key != claim.key)
    return any(_series(each) == series for each in around)


def _series(claim: Coverage) -> Coverage:
    return replace(claim, key="", repo_id=None, start=LONG_AGO, end=LONG_AGO, cursor=None, revision=0)


def _extended(claim: Coverage, end: datetime) -> Coverage:
    if end <= claim.end:
        return claim
    return replace(claim, end=end, key=key_of(claim.key.rpartition("/")[0], int(end.timestamp())))
