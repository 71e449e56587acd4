"""How far back a run needs to read its archive, so that older history costs next to nothing."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from thrice.archive.records.issues import Tracked

_MARGIN = timedelta(days=7)  # A window may end at the newest round, which began before the newest comment.


def needs_earlier_reviews(issue: Tracked, window_start: datetime | None) -> bool:
    """Once a fix is older than the window, the figures that its issue remembers stand in for the time before it."""
    if issue.state != "fixed" or issue.closed_at is None:
        return False
    return issue.baseline is None or window_start is None or issue.closed_at >= window_start


def horizon(
    end: datetime | None, length: timedelta | None, tracked: Iterable[Tracked], *fixes: datetime
) -> datetime | None:
    """The window, and a window's length before each fix that is measured. None for all time."""
    if end is None or length is None:
        return None
    closes = (each.closed_at for each in tracked if each.closed_at and needs_earlier_reviews(each, end - length))
    return min([end, *fixes, *closes]) - length - _MARGIN
