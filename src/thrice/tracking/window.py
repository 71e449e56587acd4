"""The stretch of time that counts."""

from datetime import date, datetime, timedelta

from msgspec import Struct

_WEEK = timedelta(days=7)
_MOST_WEEKS = 52


class Window(Struct, frozen=True):
    start: datetime | None  # None: all time.
    end: datetime | None

    @classmethod
    def ending(cls, end: datetime | None, length: timedelta | None) -> "Window":
        return cls(end - length if end and length else None, end)

    def holds(self, time: datetime | None) -> bool:
        """What is undated is inside every window."""
        return time is None or self.start is None or time >= self.start

    def weeks(self, first: datetime | None) -> tuple[date, ...]:
        """Seven-day spans counted back from the end, as far as `first`."""
        if not first or not self.end:
            return ()
        count = min(_MOST_WEEKS, self.weeks_ago(first) + 1)
        return tuple((self.end - _WEEK * ago).date() for ago in range(count, 0, -1))

    def weeks_ago(self, time: datetime) -> int:
        return max(0, (self.end - time) // _WEEK) if self.end else 0
