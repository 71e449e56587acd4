"""GitHub to archive: read all that the archive does not cover yet."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from thrice.app.intake import Intake, Tally
from thrice.app.workspace import Workspace
from thrice.archive.coverage import REVIEW_LISTINGS, Covered
from thrice.archive.lines import entry_of
from thrice.archive.records.base import Record
from thrice.archive.records.keeping import Listing
from thrice.archive.records.pulls import Pull, pull_key
from thrice.archive.records.reviews import Refusal, Reply, Review
from thrice.archive.standing import standing_refusals
from thrice.github import comments, pulls
from thrice.github.runs import Runs
from thrice.model import Comment, Span, Surface
from thrice.reviews import binding, trust

OVERLAP = timedelta(minutes=10)  # Lists can show a comment a little after its timestamp.
FIRST_SLICE = timedelta(days=7)
PLACEHOLDER_LIFE = timedelta(days=1)
_PAGE = 100


def coverage_of(workspace: Workspace) -> Covered:
    return Covered(workspace.archive, workspace.repository.repo.key, trust.fingerprint(workspace.settings))


def wanted_span(workspace: Workspace) -> Span:
    now, length = workspace.repository.client.now, workspace.settings.window_length
    beginning = min(workspace.repository.created_at, now - timedelta(seconds=1))
    return Span(max(now - length, beginning) if length else beginning, now)


def sync(workspace: Workspace, tally: Tally, *, full: bool = False) -> None:
    """Counts into `tally` as it goes, so that a failed run can still say what it read."""
    _Sync(workspace, tally, full).run()


class _Sync:
    def __init__(self, workspace: Workspace, tally: Tally, full: bool) -> None:
        self.workspace = workspace
        self.tally = tally
        self.full = full
        self.archive = workspace.archive
        self.repository = workspace.repository
        self.repo = workspace.repository.repo.key
        self.wanted = wanted_span(workspace)
        self.covered = coverage_of(workspace)
        if full:
            self.covered.start_over()
        self.read_before = {listing: self.covered.spans(listing) for listing in REVIEW_LISTINGS}
        self.runs = Runs(self.repository, workspace.settings.reviewers.workflows)
        self.intake = Intake(self.archive, workspace.settings, find_run=self.runs.get, secrets=workspace.secrets)
        records: tuple[Review | Reply | Refusal, ...] = (
            *self.archive.all(Review, self.repo),
            *self.archive.all(Reply, self.repo),
            *self.archive.all(Refusal, self.repo),
        )
        self.settled = {(record.comment_id, record.updated_at) for record in records if record.verified}
        self.seen: set[tuple[int, datetime]] = set()

    def run(self) -> None:
        unfinished = self._unfinished()
        for listing in REVIEW_LISTINGS:
            if latest := self.covered.latest(listing):
                start = max(min(latest, self.wanted.end) - OVERLAP, self.wanted.start)
                self._read(listing, Span(start, self.wanted.end), known_until=latest)
        self._try_again(unfinished)
        if not self._backfill():
            self.workspace.feedback.warn(self._why_paused())

    def _why_paused(self) -> str:
        cause = "to leave some rate limit for others" if self.repository.client.is_near_limit else "at `request-budget`"
        span = coverage_of(self.workspace).unbroken()
        if self.full and span and span.start <= self.wanted.start:
            return f"The backfill paused {cause}. Older comments keep their earlier reading until a full sync ends."
        so_far = f"reviews from {span.start:%Y-%m-%d %H:%M} to {span.end:%Y-%m-%d %H:%M} UTC" if span else "nothing"
        return f"The backfill paused {cause}. The next sync goes on from here; until then {so_far} can lead to issues."

    def _should_pause(self) -> bool:
        return self.repository.client.has_spent(self.workspace.settings.request_budget)

    def _backfill(self) -> bool:
        """Newest slice first, every listing in step, so that what is read is always an unbroken recent span."""
        for piece in _slices(self.wanted):
            for listing in REVIEW_LISTINGS:
                while gaps := self.covered.gaps(listing, piece):
                    self._show_progress()
                    if self._should_pause():
                        return False
                    self.archive.coverage_is_news = True
                    self._read(listing, gaps[0])
        if self.archive.coverage_is_news:
            self._show_progress()
        return True

    def _show_progress(self) -> None:
        gaps = [gap for listing in REVIEW_LISTINGS for gap in self.covered.gaps(listing, self.wanted)]
        left = sum((gap.end - gap.start for gap in gaps), timedelta())
        whole = (self.wanted.end - self.wanted.start) * len(REVIEW_LISTINGS)
        self.workspace.feedback.progress(f"Reading {self.repository.repo.name}", 1 - left / whole)

    def _read(self, listing: Listing, span: Span, known_until: datetime | None = None) -> None:
        batches = (
            self._read_pulls(span, is_backfill=known_until is None)
            if listing == "pulls"
            else self._read_comments("inline" if listing == "inline" else "conversation", span)
        )
        fresh = 0
        for read, cursor, times in batches:
            # Only now, with the batch's records in the archive, may coverage claim it.
            if read.start < read.end:
                self.covered.claim(listing, read, cursor)
            fresh += sum(known_until is None or time > known_until for time in times)
            self.archive.coverage_is_news |= fresh >= (pulls.PAGE_SIZE if listing == "pulls" else _PAGE)
            if known_until is None:
                self._show_progress()
            if self.archive.coverage_is_news:
                self.workspace.checkpoint()

    def _read_pulls(self, span: Span, *, is_backfill: bool) -> Iterator[tuple[Span, str | None, list[datetime]]]:
        resumed = self.covered.resumption("pulls", span.end) if is_backfill else None
        top, cursor = (resumed.start, resumed.cursor) if resumed else (self.wanted.end, None)
        # A backfill keeps the rest of its last page, which the next slice would ask for anyway.
        floor = self.wanted.start if is_backfill else span.start
        for batch in pulls.list_pulls(self.repository, cursor, span.start, floor, self._should_pause):
            self._take_pulls(batch.read)
            times = [pull.updated_at for pull in batch.read.pulls if pull.updated_at]
            end = resumed.end if resumed else top
            yield Span(min(batch.start, top), end), batch.cursor, times

    def _read_comments(self, surface: Surface, span: Span) -> Iterator[tuple[Span, str | None, list[datetime]]]:
        for batch in comments.list_comments(self.repository, surface, span, self._should_pause):
            self._take(batch.comments)
            yield batch.span, None, batch.listed_at

    def _take_pulls(self, read: pulls.Pulls) -> None:
        batch = [review for review in read.reviews if not self.intake.is_blank(review)]
        drafted = {review.pr for review in read.reviews if self._appeared_late(review, read.begun_at[review.id])}
        for pull in read.pulls:
            self._observe(pull)
            # By the PR's time and not the review's: a PR that moved while we paged is missing from the span claimed.
            time = pull.updated_at or self.wanted.end
            if pull.pr in drafted and not (self._was_read("pulls", time) and self._was_read("pulls", time + OVERLAP)):
                batch += comments.list_pull_comments(self.repository, pull.pr)
                self.archive.coverage_is_news |= not self._was_read("pulls", time)
        self._take(batch)

    def _appeared_late(self, review: Comment, begun_at: datetime) -> bool:
        """A review's inline comments are hidden while it is pending, and may then appear behind our cursor."""
        spans = self.covered.spans("inline")
        is_behind = any(span.start <= review.created_at and begun_at <= span.end for span in spans)
        # A reviewer's findings are fetched in any case: an archive merged in later can move the cursor past them.
        return review.created_at - begun_at > OVERLAP / 2 and (is_behind or self.intake.could_count(review))

    def _was_read(self, listing: Listing, time: datetime) -> bool:
        return any(span.start <= time <= span.end for span in self.read_before[listing])

    def _is_settled(self, comment: Comment) -> bool:
        listing: Listing = "pulls" if comment.surface == "body" else comment.surface
        version = comment.id, comment.updated_at
        # A PR brings along reviews from before the window, where coverage never reaches.
        is_judged = comment.updated_at < self.wanted.start or self._was_read(listing, comment.updated_at)
        return version in self.seen or (version in self.settled and is_judged)

    def _take(self, batch: Sequence[Comment], *, again: bool = False) -> None:
        batch = [comment for comment in batch if again or not self._is_settled(comment)]
        self.seen.update((comment.id, comment.updated_at) for comment in batch)
        candidates: list[Comment] = []
        others: list[Comment] = []
        for comment in batch:
            (candidates if self._needs_facts(comment) else others).append(comment)
        if unknown := sorted({comment.pr for comment in candidates if not self._knows_pull(comment.pr)}):
            self._take_pulls(pulls.get_pulls(self.repository, unknown))
        candidates = comments.with_editors(self.repository, candidates)
        self.runs.expect({claim.id: binding.written_at(each) for each in candidates if (claim := self._claim_in(each))})
        for comment in (*candidates, *others):
            record = self.intake.judge(comment)
            self.tally.add(record)
            if record:
                self._observe(record)
            if record and self._claim_in(comment):
                # Even where only its time is new: that decides whether a refusal or the review before it stands.
                self.tally.new_records += len(self.archive.merge([entry_of(record)]))

    def _claim_in(self, comment: Comment) -> binding.RunClaim | None:
        return binding.claim_in(comment.body) if trust.is_actions_bot(comment.author, comment.repo.host) else None

    def _needs_facts(self, comment: Comment) -> bool:
        """Most replies, and what other workflows post, come to nothing whoever edited them."""
        if not self.intake.could_count(comment):
            return False
        is_unbound = trust.is_actions_bot(comment.author, comment.repo.host) and not self._claim_in(comment)
        return not (comment.reply_to or is_unbound) or self.intake.judge(comment) is not None

    def _knows_pull(self, number: int) -> bool:
        pull = self.archive.get(Pull, pull_key(self.repo, number))
        return pull is not None and pull.verified

    def _observe(self, record: Record) -> None:
        self.tally.new_records += self.archive.observe(record)

    def _unfinished(self) -> list[Refusal | Review]:
        """What will change without any list showing it: a run's end, or the edit of a review's body."""
        reviews = self.archive.all(Review, self.repo)
        refusals = standing_refusals(reviews, self.archive.all(Refusal, self.repo))
        return [
            *(each for each in refusals if each.reason == "run-in-progress"),
            *(
                each
                for each in reviews
                if (each.status, each.surface) == ("pending", "body")
                and self.wanted.end - each.created_at < PLACEHOLDER_LIFE
            ),
        ]

    def _try_again(self, records: Sequence[Refusal | Review]) -> None:
        numbers = sorted({record.pr for record in records if record.surface == "body"})
        reviews = {review.id: review for review in pulls.get_pulls(self.repository, numbers).reviews}
        batch = []
        for record in records:
            comment = (
                reviews.get(record.comment_id)
                if record.surface == "body"
                else comments.get_comment(self.repository, record.surface, record.comment_id, record.pr)
            )
            # Edited since, it is a new version that speaks for itself, and the old one can never be verified.
            if isinstance(record, Refusal) and (comment is None or comment.updated_at != record.updated_at):
                self._retire(record)
            if comment and (comment.id, comment.updated_at) not in self.seen:
                batch.append(comment)
        self._take(batch, again=True)

    def _retire(self, refusal: Refusal) -> None:
        if self.archive.get(Refusal, refusal.key) == refusal:
            self._observe(replace(refusal, reason="gone"))


def _slices(span: Span) -> Iterator[Span]:
    """Doubling, so that a long window costs few part-filled pages."""
    end, length = span.end, FIRST_SLICE
    while end > span.start:
        yield Span(max(span.start, end - length), end)
        end, length = end - length, length * 2
