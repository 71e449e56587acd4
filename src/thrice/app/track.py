"""Archive to issues: make a plan, check that what it rests on still holds, and apply it."""

from thrice.app.apply import Done, Writer
from thrice.app.sync import OVERLAP, coverage_of, wanted_span
from thrice.app.workspace import Workspace
from thrice.archive.coverage import Covered
from thrice.archive.records.issues import Tracked
from thrice.archive.records.keeping import deleted
from thrice.archive.records.reviews import Review
from thrice.errors import GitHubError, RateLimitError
from thrice.github import comments
from thrice.github.issues import Issues, issues_disabled
from thrice.issue_state.reading import Existing, authors_digest, take_stock
from thrice.model import Span
from thrice.plan.planner import View, make_plan
from thrice.plan.writes import Open, Plan, Reopen, Update
from thrice.tracking.ledger import read_ledger
from thrice.tracking.window import Window

MOST_PLANS = 6
PROBE = 25  # Numbers to look up on each side of the newest that a list shows.


class Tracker:
    def __init__(
        self, workspace: Workspace, done: Done, *, include_imported: bool = False, upkeep_only: bool = False
    ) -> None:
        self._done = done
        self._workspace = workspace
        self._repository = workspace.repository
        self._repo = workspace.repository.repo
        self._archive = workspace.archive
        self._settings = workspace.settings
        self._include_imported = include_imported
        self._upkeep_only = upkeep_only
        self._issues = Issues(workspace.repository)
        self._still_there: set[int] = set()

    def track(self) -> Plan:
        began = self._repository.client.now
        has_listed = self._list_issues()
        self._view = self._look()
        for _ in range(MOST_PLANS):
            existing, plan = self._plan(upkeep_only=self._upkeep_only)
            if not self._found_deletions(plan, existing.nodes) and not self._issues_changed(plan):
                break
        else:
            raise GitHubError(
                "The issues or their evidence kept changing during the run, so nothing was written.", "Run again."
            )
        # The archive has no record of an unreadable issue, so the next run must list it again.
        if has_listed and not existing.unreadable:
            covered, others = self._covered(), len(self._issues.known) - len(existing.tracked)
            self._archive.coverage_is_news |= covered.latest("issues") is None or others >= 100
            covered.claim("issues", Span(self._repository.created_at, began))
        self._warn(existing, plan)
        if not self._workspace.dry_run:
            try:
                self._apply(plan)
            finally:
                self._take_stock()
        return plan

    def _covered(self) -> Covered:
        return Covered(self._archive, self._repo.key, authors_digest(self._settings))

    def _list_issues(self) -> bool:
        is_optional = self._settings.report_only
        if not self._repository.has_issues:
            if is_optional:
                return False
            raise issues_disabled(self._repository)
        latest = self._covered().latest("issues")
        tracked = self._archive.all(Tracked, self._repo.key)
        try:
            self._issues.read(latest and latest - OVERLAP, (each.issue for each in tracked))
        except GitHubError as error:
            if not is_optional or error.status != 403 or isinstance(error, RateLimitError):
                raise
            self._workspace.feedback.note("The token cannot read issues, so their states may be out of date.")
            return False
        return True

    def _look(self) -> View:
        wanted = wanted_span(self._workspace)
        window = Window.ending(wanted.end, self._settings.window_length)
        span = coverage_of(self._workspace).unbroken()
        has_verified = any(review.verified for review in self._archive.all(Review, self._repo.key))
        if self._include_imported or not (span or has_verified):
            return View(wanted.end, window, span, is_whole=True)
        if span is None:
            self._note("No span of time has been read in full yet, so no review counts. Run `thrice sync`.")
            return View(wanted.end, Window(wanted.end, wanted.end), None, is_whole=False)
        is_whole = span.start <= wanted.start
        if not is_whole:
            self._note(f"Only reviews since {span.start:%Y-%m-%d %H:%M} UTC count until the backfill has finished.")
        read = Span(max(span.start, wanted.start), span.end)
        return View(wanted.end, window if is_whole else Window(span.start, wanted.end), read, is_whole)

    def _note(self, message: str) -> None:
        if not self._upkeep_only:
            self._workspace.feedback.note(message)

    def _take_stock(self) -> Existing:
        issues, now = self._issues, self._repository.client.now
        return take_stock(
            self._archive, self._repo, issues.known.values(), issues.absent, issues.viewer, self._settings, now
        )

    def _plan(self, *, upkeep_only: bool) -> tuple[Existing, Plan]:
        existing = self._take_stock()
        ledger = read_ledger(self._archive, self._settings, self._repo.key, include_imported=self._include_imported)
        return existing, make_plan(ledger, self._settings, existing, self._view, upkeep_only=upkeep_only)

    def _found_deletions(self, plan: Plan, in_markers: dict[int, str]) -> bool:
        missing = self._missing(set(plan.published), in_markers, one_by_one=bool(plan.writes))
        # Where one is gone, others often are: some reviewers delete their old comments.
        understudies = set().union(*(plan.published[id_] for id_ in missing)) - missing
        missing |= self._missing(understudies, in_markers, one_by_one=False)
        for comment_id in missing:
            self._archive.observe(deleted(self._repo.key, comment_id))
        return bool(missing)

    def _missing(self, comment_ids: set[int], in_markers: dict[int, str], *, one_by_one: bool) -> set[int]:
        """`one_by_one` allows a request for each comment that GraphQL cannot answer for."""
        comment_ids = comment_ids - self._still_there
        if not comment_ids:
            return set()
        reviews = {
            each.comment_id: each
            for each in self._archive.all(Review, self._repo.key)
            if each.comment_id in comment_ids
        }
        node_of = in_markers | {id_: each.node_id for id_, each in reviews.items() if each.node_id}
        by_node = {node_of[id_]: id_ for id_ in sorted(comment_ids) if id_ in node_of}
        nodes = comments.missing_nodes(self._repository, list(by_node))
        asked = set() if nodes is None else set(by_node.values())
        missing = {by_node[node] for node in nodes or ()}
        for id_ in sorted(reviews.keys() - asked) if one_by_one else ():
            asked.add(id_)
            if comments.get_comment(self._repository, reviews[id_].surface, id_, reviews[id_].pr) is None:
                missing.add(id_)
        self._still_there |= asked - missing
        return missing

    def _issues_changed(self, plan: Plan) -> bool:
        """Planning takes a while, and the list may have missed an issue made seconds ago."""
        numbers = {write.number for write in plan.writes if isinstance(write, Update)}
        if any(isinstance(write, Open | Reopen) for write in plan.writes):  # Both take a place under the caps.
            numbers |= self._unlisted(self._issues.newest_number + PROBE)
        return self._look_again(numbers)

    def _unlisted(self, last: int) -> set[int]:
        first = max(self._issues.newest_listed, self._issues.newest_number - PROBE) + 1
        return set(range(max(first, last - 4 * PROBE + 1), last + 1))

    def _look_again(self, numbers: set[int]) -> bool:
        if not numbers:
            return False
        before = self._take_stock()
        self._issues.look_up(numbers)
        after = self._take_stock()
        return (before.tracked, before.editable, before.unreadable) != (after.tracked, after.editable, after.unreadable)

    def _apply(self, plan: Plan) -> None:
        writer = Writer(self._workspace, self._issues, self._done)
        for write in plan.writes:
            if not isinstance(write, Open):
                writer.update(write)
                continue
            try:
                number = writer.open(write)
            except GitHubError as error:
                if not error.is_transient or not (landed := self._find_landed(write)):
                    raise
                number = writer.adopt(write, landed)
            # Whoever gets the higher number can see the other, so at least one of two racing runs notices.
            if self._look_again(self._unlisted(number - 1) - self._issues.known.keys()):
                for upkeep in self._plan(upkeep_only=True)[1].writes:
                    if isinstance(upkeep, Update):
                        writer.update(upkeep)
                return

    def _find_landed(self, write: Open) -> int | None:
        """A create that failed may have worked. It is never sent again: the next run will look once more."""
        self._issues.look_up(self._unlisted(max(self._issues.newest_number, *self._issues.known, 0) + PROBE))
        editable = self._take_stock().editable
        return next((number for number, ours in sorted(editable.items()) if ours.issue.body == write.body), None)

    def _warn(self, existing: Existing, plan: Plan) -> None:
        for issue in existing.copied:
            self._workspace.feedback.warn(
                f"Issue {issue.number} has a Thrice marker, but its author {issue.author.login} is not trusted, so it "
                "is ignored. If Thrice filed it, add that login to `members`, or an app's to `issues.authors`."
            )
        for warning in plan.warnings:
            self._workspace.feedback.warn(warning)
