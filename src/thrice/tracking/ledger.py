"""Which of the archive's records count, under these settings."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from thrice.archive.merging import Archive
from thrice.archive.records.base import LONG_AGO
from thrice.archive.records.keeping import Deleted, PrototypeRound
from thrice.archive.records.pulls import Pull, pull_key
from thrice.archive.records.reviews import Refusal, Reply, Review
from thrice.archive.standing import settle
from thrice.llm.labels import with_labels
from thrice.model import SEVERITIES, Finding
from thrice.reviews.apps import bare
from thrice.reviews.trust import is_member
from thrice.settings import Ignore, Settings
from thrice.topics import paths
from thrice.tracking.findings import add_prototype, findings_of
from thrice.tracking.rounds import Round, rounds_of


class Ledger(Struct):
    findings: list[Finding] = []
    rounds: list[Round] = []
    idle: list[Review] = []  # Trusted comments that are no review: skipped, pending or chat.
    refusals: list[Refusal] = []
    opened_at: dict[str, datetime] = {}  # By pull key, where GitHub has said.

    @property
    def newest(self) -> datetime | None:
        return max(filter(None, [each.at for each in self.rounds] + [each.at for each in self.findings]), default=None)


def read_ledger(
    archive: Archive, settings: Settings, repo: str | None = None, *, include_imported: bool = True
) -> Ledger:
    pulls = {pull.key: pull for pull in archive.all(Pull, repo)}
    ledger = Ledger(opened_at={key: pull.opened_at for key, pull in pulls.items() if pull.opened_at})
    reviews, refusals = settle(archive.all(Review, repo), archive.all(Refusal, repo))
    ignored_reviewers = {bare(name) for name in settings.ignore.reviewers}
    ledger.refusals = [each for each in refusals if bare(each.login) not in ignored_reviewers]
    by_reviewer: dict[tuple[str, str], list[Review]] = defaultdict(list)
    for review in reviews:
        pull = pull_key(review.repo, review.pr)
        is_ignored = not ignored_reviewers.isdisjoint((bare(review.reviewer), bare(review.login)))
        if (
            is_ignored
            or not (review.verified or include_imported)
            or not _pull_counts(pulls.get(pull), review, settings)
        ):
            continue
        (by_reviewer[pull, review.reviewer] if review.status == "reviewed" else ledger.idle).append(review)
    for (pull, reviewer), group in by_reviewer.items():
        ledger.rounds += rounds_of(pull, reviewer, group)

    replies = [each for each in archive.all(Reply, repo) if each.verified or include_imported]
    deleted = {(each.repo, each.comment_id) for each in archive.all(Deleted, repo)}
    findings = [each for each in findings_of(ledger.rounds, replies, deleted) if each.comment_id not in settings.forget]
    if not settings.keep_code:
        findings = [replace(each, code=None) for each in findings]
    add_prototype(archive.all(PrototypeRound), ledger.rounds, findings)
    # An id repeats only where a renamed repository was read under both names.
    unique = {finding.id: finding for finding in findings if not _is_ignored(finding, settings.ignore)}
    labelled = with_labels(unique.values(), archive, include_imported=include_imported)
    ledger.findings = sorted(labelled, key=lambda finding: (finding.at or LONG_AGO, finding.comment_id or 0))
    return ledger


def _pull_counts(pull: Pull | None, review: Review, settings: Settings) -> bool:
    if pull and pull.author and bare(pull.author) in map(bare, settings.ignore.authors):
        return False
    if pull is None or pull.association is None or (review.verified and not pull.verified):
        return not review.verified
    # An outsider's PR can steer what a bot writes.
    return pull.merged_at is not None or is_member(pull.author, pull.association, settings)


def _is_ignored(finding: Finding, ignore: Ignore) -> bool:
    if ignore.below and finding.severity and SEVERITIES.index(finding.severity) > SEVERITIES.index(ignore.below):
        return True
    return bool(ignore.paths) and paths.matches(finding.path, ignore.paths)
