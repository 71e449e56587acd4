"""Format version 1 of the archive. docs/archive.md describes it, and released fields never change."""

from thrice.archive.records.issues import Tracked
from thrice.archive.records.keeping import KeepingRecord
from thrice.archive.records.labels import LabelRecord
from thrice.archive.records.pulls import PullRecord
from thrice.archive.records.reviews import ReviewRecord

StoredRecord = PullRecord | ReviewRecord | Tracked | KeepingRecord | LabelRecord
