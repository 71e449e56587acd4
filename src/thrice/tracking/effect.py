"""Whether a topic became rarer after its issue was closed. This is a comparison, and shows no cause."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from math import hypot, sqrt
from typing import Literal, NamedTuple

from thrice.archive.records.issues import Tracked
from thrice.model import Effect, Finding
from thrice.tracking.ledger import Ledger
from thrice.tracking.window import Window

RELAPSE_PRS = 2
FEWEST_PRS = 10
FEWEST_EXPECTED = 5  # "No change" needs enough PRs that the old rate would have shown this many.
_Z = 1.96

PullsByReviewer = dict[str, set[str]]


class Aftermath(NamedTuple):
    effect: Effect
    since: list[Finding]  # On PRs known to be opened after the close; most typical first.

    @property
    def is_relapse(self) -> bool:
        return len({finding.pull_key for finding in self.since}) >= RELAPSE_PRS and self.effect.verdict != "down"


def aftermath(
    issue: Tracked,
    closed_at: datetime,
    members: Sequence[Finding],
    ledger: Ledger,
    window: Window,
    length: timedelta | None,
) -> Aftermath:
    earlier = Window.ending(closed_at, length)

    def is_before(pull: str, at: datetime | None) -> bool:
        return pull.startswith(f"{issue.repo}/") and at is not None and at <= closed_at and earlier.holds(at)

    def is_after(pull: str, at: datetime | None) -> bool:
        return (
            pull.startswith(f"{issue.repo}/") and ledger.opened_at.get(pull, closed_at) > closed_at and window.holds(at)
        )

    reviewed_before, reviewed_after, hit_before, hit_after = (defaultdict[str, set[str]](set) for _ in range(4))
    kept = [finding for finding in members if finding.outcome != "rejected"]
    for items, before, after in ((ledger.rounds, reviewed_before, reviewed_after), (kept, hit_before, hit_after)):
        for item in items:
            if is_before(item.pull_key, item.at):
                before[item.reviewer].add(item.pull_key)
            elif is_after(item.pull_key, item.at):
                after[item.reviewer].add(item.pull_key)

    # A silent reviewer is not a cure: both shares count only those who raised it and still review.
    raisers = set(hit_before)
    witnesses = {name for name in raisers if _share(reviewed_after, name) >= _share(reviewed_before, name) / 2}
    counted = witnesses or raisers
    before_hits, before_total = _count(hit_before, counted), _count(reviewed_before, counted)
    if not raisers and issue.baseline:
        before_hits, before_total = issue.baseline.hits, issue.baseline.total
        counted = witnesses = {issue.baseline.reviewer}
    after_hits, after_total = _count(hit_after, counted), _count(reviewed_after, counted)
    # Nor is a hand-over: what a new reviewer finds of it counts too.
    if newcomers := set(hit_after) - counted:
        after_hits = _count(hit_after, counted | newcomers)
        after_total = len(set().union(*(reviewed_after[name] for name in counted), *hit_after.values()))

    interval = difference(before_hits, before_total, after_hits, after_total) if before_total and after_total else None
    effect = Effect(
        closed_at=closed_at,
        before_hits=before_hits,
        before_total=before_total,
        after_hits=after_hits,
        after_total=after_total,
        interval=interval,
        verdict=_verdict(before_hits, before_total, after_total, interval) if witnesses else "too early",
    )
    return Aftermath(effect, [finding for finding in kept if is_after(finding.pull_key, finding.at)])


def _count(pulls: PullsByReviewer, reviewers: set[str]) -> int:
    return len(set().union(*(pulls.get(name, ()) for name in reviewers)))


def _share(pulls: PullsByReviewer, reviewer: str) -> float:
    return len(pulls.get(reviewer, ())) / max(1, _count(pulls, set(pulls)))


def _verdict(
    before_hits: int, before_total: int, after_total: int, interval: tuple[float, float] | None
) -> Literal["too early", "down", "no change"]:
    if interval is None or after_total < FEWEST_PRS:
        return "too early"
    if interval[1] < 0:
        return "down"
    cure_would_show = difference(before_hits, before_total, 0, after_total)[1] < 0
    return (
        "no change" if cure_would_show and after_total * before_hits / before_total >= FEWEST_EXPECTED else "too early"
    )


def difference(before_hits: int, before_total: int, after_hits: int, after_total: int) -> tuple[float, float]:
    """Newcombe's 95% interval for after minus before, which holds up at small counts and at zero."""
    before, after = before_hits / before_total, after_hits / after_total
    before_low, before_high = _wilson(before, before_total)
    after_low, after_high = _wilson(after, after_total)
    change = after - before
    return change - hypot(after - after_low, before_high - before), change + hypot(
        after_high - after, before - before_low
    )


def _wilson(share: float, total: int) -> tuple[float, float]:
    centre = share + _Z**2 / (2 * total)
    spread = _Z * sqrt(share * (1 - share) / total + _Z**2 / (4 * total**2))
    return (centre - spread) / (1 + _Z**2 / total), (centre + spread) / (1 + _Z**2 / total)
