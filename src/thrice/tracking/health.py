"""Each reviewer's record, and signs of missed findings: a parser fails by counting less, not by crashing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from thrice.archive.records.reviews import Refusal, Review
from thrice.model import Finding
from thrice.reviews.trust import REASONS
from thrice.tracking.ledger import Ledger
from thrice.tracking.report import HealthNote, ReviewerRow
from thrice.tracking.rounds import PROTOTYPE, Round
from thrice.tracking.window import Window

_SILENCE = timedelta(days=7)
_MISSED_PRS = 10  # So many would have been expected at the reviewer's earlier rate.


def reviewer_rows(
    rounds: Sequence[Round], findings: Sequence[Finding], idle: Sequence[Review]
) -> tuple[ReviewerRow, ...]:
    pulls = Counter(reviewer for reviewer, _ in {(each.reviewer, each.pull_key) for each in rounds})
    skipped = Counter(each.reviewer for each in idle if each.status == "skipped")
    outcomes = Counter((each.reviewer, each.outcome) for each in findings)
    totals = Counter(each.reviewer for each in findings)
    return tuple(
        ReviewerRow(
            name=name,
            reviewed_prs=pulls[name],
            skipped=skipped[name],
            findings=totals[name],
            accepted=outcomes[name, "accepted"],
            rejected=outcomes[name, "rejected"],
            unknown=outcomes[name, "unknown"],
        )
        for name in sorted({*pulls, *skipped}, key=lambda name: (-totals[name], name))
    )


def health_notes(ledger: Ledger, window: Window) -> tuple[HealthNote, ...]:
    rounds = [each for each in ledger.rounds if window.holds(each.at)]
    reviews = [review for each in rounds for review in each.reviews]
    reviews += [review for review in ledger.idle if window.holds(review.at)]
    return (
        *_mismatches(rounds),
        *_unknown_layouts(reviews),
        *_silences(ledger, rounds, window),
        *_refusals([each for each in ledger.refusals if window.holds(each.created_at)]),
    )


def _mismatches(rounds: Sequence[Round]) -> Iterator[HealthNote]:
    found: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
    for each in rounds:
        inline = sum(bool(review.findings) for review in each.reviews if review.surface == "inline")
        for review in each.reviews:
            if review.declared_here not in (None, len(review.findings)):
                found[each.reviewer].append((review.declared_here or 0, len(review.findings), review.url))
            # A round can hold several reviews, so more inline findings than one declares is no fault.
            elif (review.declared_inline or 0) > inline:
                found[each.reviewer].append((review.declared_inline or 0, inline, review.url))
    for reviewer, cases in sorted(found.items()):
        declared, parsed = sum(case[0] for case in cases), sum(case[1] for case in cases)
        yield HealthNote(
            kind="count-mismatch",
            reviewer=reviewer,
            count=len(cases),
            message=f"In {len(cases):,} of its reviews, {reviewer} declared {declared:,} findings and {parsed:,} "
            "were read. Comments were deleted or not imported, or its layout has changed: upgrade Thrice.",
            url=cases[-1][2],
        )


def _unknown_layouts(reviews: Sequence[Review]) -> Iterator[HealthNote]:
    unknown = [review for review in reviews if review.layout is None]
    examples = {review.reviewer: review.url for review in unknown}
    for reviewer, count in sorted(Counter(review.reviewer for review in unknown).items()):
        yield HealthNote(
            kind="unknown-layout",
            reviewer=reviewer,
            count=count,
            message=f"No parser knew the layout of {count:,} of {reviewer}'s comments, so findings may be missed. "
            "Upgrade Thrice, or describe the layout in `reviewers.formats`.",
            url=examples[reviewer],
        )


def _silences(ledger: Ledger, rounds: Sequence[Round], window: Window) -> Iterator[HealthNote]:
    began = {pull: at for pull, at in ledger.opened_at.items() if window.holds(at)}
    reviewed: dict[str, dict[str, datetime]] = defaultdict(dict)
    flagged: dict[str, list[datetime]] = defaultdict(list)
    for each in rounds:
        if each.at and each.reviewer != PROTOTYPE:
            began[each.pull_key] = min(each.at, began.get(each.pull_key, each.at))
            reviewed[each.reviewer][each.key] = each.at
            if any(review.findings for review in each.reviews):
                flagged[each.reviewer].append(each.at)
    pulls = Counter(reviewer for reviewer, _ in {(each.reviewer, each.pull_key) for each in rounds})
    for reviewer, by_round in sorted(reviewed.items()):
        times = list(by_round.values())
        if missed := _missed(pulls[reviewer], max(times), list(began.values()), window):
            message = (
                f"{reviewer} has reviewed nothing since {max(times):%Y-%m-%d}, over {missed:,} PRs. "
                "Check its quota and installation."
            )
        elif flagged[reviewer] and (missed := _missed(len(flagged[reviewer]), max(flagged[reviewer]), times, window)):
            message = (
                f"No finding was read from {reviewer} since {max(flagged[reviewer]):%Y-%m-%d}, over {missed:,} "
                "reviews. If it still leaves some, its layout has changed: upgrade Thrice."
            )
        else:
            continue
        yield HealthNote(kind="silent-reviewer", reviewer=reviewer, count=missed, message=message)


def _missed(taken: int, last: datetime, chances: Sequence[datetime], window: Window) -> int:
    """How many chances have passed since `last`, if that is too many to be luck."""
    since = sum(time > last for time in chances)
    expected = since * min(1, taken / max(1, len(chances) - since))
    is_long = window.end is not None and window.end - last >= _SILENCE
    return since if is_long and taken >= _MISSED_PRS / 2 and expected >= _MISSED_PRS else 0


def _refusals(refusals: Sequence[Refusal]) -> Iterator[HealthNote]:
    groups: dict[tuple[str, str], list[Refusal]] = defaultdict(list)
    for refusal in refusals:
        groups[refusal.reason, refusal.login if refusal.reason == "untrusted-bot" else ""].append(refusal)
    for (reason, bot), group in sorted(groups.items()):
        logins = sorted({each.login for each in group})
        who = ", ".join(logins[:3]) + (" and others" if len(logins) > 3 else "")
        comments = f"{len(group):,} comment{'s' * (len(group) != 1)}"
        message = (
            f"{bot} left {comments} and is not trusted. Add it to `reviewers.apps`, or to `ignore.reviewers`."
            if bot
            else f"{comments} by {who} refused as {reason}: {REASONS.get(reason, 'see the archive')}."
        )
        yield HealthNote(
            kind="untrusted-bot" if bot else "refused",
            reviewer=who,
            count=len(group),
            message=message,
            url=group[-1].url,
        )
