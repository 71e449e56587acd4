"""From archived records to the findings and rounds that count."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec import Struct

from thrice.archive.merging import Archive
from thrice.archive.records import LONG_AGO, Deleted, PrototypeRound, Pull, Refusal, Reply, Review, key_of, pull_key
from thrice.model import SEVERITIES, Finding, Outcome, Remark
from thrice.reviews.apps import bare
from thrice.reviews.prototype import remark_from_line
from thrice.reviews.trust import is_member
from thrice.settings import Ignore, Settings
from thrice.topics import paths

_ROUND_LENGTH = timedelta(hours=1)
_SHORT_SHA = 7  # Reviewers abbreviate commits in their text.
PROTOTYPE = "prototype"


class Round(Struct, frozen=True):
    """One reviewer's real review of one commit of one PR."""

    key: str
    pull_key: str
    reviewer: str
    at: datetime | None
    reviews: tuple[Review, ...] = ()


class Ledger(Struct):
    findings: list[Finding] = []
    rounds: list[Round] = []
    idle: list[Review] = []  # Trusted comments that are no review: skipped, pending or chat.
    refusals: list[Refusal] = []
    opened_at: dict[str, datetime] = {}

    @property
    def newest(self) -> datetime | None:
        return max(filter(None, [each.at for each in self.rounds] + [each.at for each in self.findings]), default=None)


def read_ledger(
    archive: Archive, settings: Settings, repo: str | None = None, *, include_imported: bool = True
) -> Ledger:
    pulls = {pull.key: pull for pull in archive.all(Pull, repo)}
    ledger = Ledger(opened_at={key: pull.opened_at for key, pull in pulls.items() if pull.opened_at})
    reviews, refusals = _settle(archive.all(Review, repo), archive.all(Refusal, repo))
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
        ledger.rounds += _rounds(pull, reviewer, group)

    outcomes = _outcomes([each for each in archive.all(Reply, repo) if each.verified or include_imported])
    deleted = {(each.repo, each.comment_id) for each in archive.all(Deleted, repo)}
    findings = [
        _finding(id_, remark, review, each, outcomes.get((review.repo, review.comment_id)), deleted)
        for each in ledger.rounds
        for id_, remark, review in _distinct_remarks(each)
        if review.comment_id not in settings.forget
    ]
    _add_prototype(archive.all(PrototypeRound), ledger.rounds, findings)
    # An id repeats only where a renamed repository was read under both names.
    unique = {finding.id: finding for finding in findings if not _is_ignored(finding, settings.ignore)}
    ledger.findings = sorted(unique.values(), key=lambda finding: (finding.at or LONG_AGO, finding.comment_id or 0))
    return ledger


def _settle(reviews: list[Review], refusals: list[Refusal]) -> tuple[list[Review], list[Refusal]]:
    """A refusal never replaces a verified review, but GitHub's own facts overrule an import."""
    refused = {(each.repo, each.comment_id) for each in refusals if each.verified}
    reviews = [each for each in reviews if each.verified or (each.repo, each.comment_id) not in refused]
    return reviews, standing_refusals(reviews, refusals)


def standing_refusals(reviews: Sequence[Review], refusals: Sequence[Refusal]) -> list[Refusal]:
    """Those that no later reading has accepted."""
    accepted = {(each.repo, each.comment_id): each for each in sorted(reviews, key=_version)}
    return [
        refusal
        for refusal in refusals
        if (review := accepted.get((refusal.repo, refusal.comment_id))) is None or _version(review) < _version(refusal)
    ]


def _version(record: Review | Refusal) -> tuple[bool, datetime]:
    return record.verified, record.updated_at or LONG_AGO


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


def _rounds(pull: str, reviewer: str, reviews: list[Review]) -> Iterator[Round]:
    groups: dict[str, list[Review]] = defaultdict(list)
    reviews = sorted(reviews, key=lambda review: (review.at, review.key))
    for review in reviews:
        if review.commit:
            groups[review.commit[:_SHORT_SHA]].append(review)
    said_in = {review.findings: name for name, group in groups.items() for review in group}
    run_in = {review.run_id: name for name, group in groups.items() for review in group}
    for review in reviews:
        if review.commit:
            continue
        near = (name for name, group in groups.items() if abs(review.at - group[0].at) <= _ROUND_LENGTH)
        replayed = said_in.get(review.findings) if review.findings else None
        rerun = run_in.get(review.run_id) if review.run_id else None
        name = rerun or replayed or next(near, str(review.comment_id) + (review.edition or ""))
        groups[name].append(review)
        said_in[review.findings] = run_in[review.run_id] = name
    for name, group in groups.items():
        yield Round(key_of(pull, reviewer, name), pull, reviewer, min(review.at for review in group), tuple(group))


def _distinct_remarks(one: Round) -> Iterator[tuple[str, Remark, Review]]:
    """A replay within the round repeats its findings word for word, and a summary their titles. They count once."""
    said: set[tuple[object, ...]] = set()
    inline = {
        (remark.title.casefold(), path, line)
        for review in one.reviews
        if review.surface == "inline"
        for remark in review.findings
        for path, line in ((remark.path, remark.line), (remark.path, None), (None, None))
    }
    for review in one.reviews:
        fresh = set()
        for id_, remark in zip(_finding_ids(review), review.findings, strict=True):
            words = (remark.title, remark.text, remark.path, remark.line)
            is_repeat = review.surface != "inline" and (remark.title.casefold(), remark.path, remark.line) in inline
            if words not in said and not is_repeat:
                fresh.add(words)
                yield id_, remark, review
        said |= fresh


def _finding_ids(review: Review) -> list[str]:
    """Without the repository's name, which can change. A lone inline finding keeps its id through any edit."""
    comment = review.repo.partition("/")[0], review.comment_id, review.edition
    if review.surface == "inline" and len(review.findings) == 1:
        return [_short_hash(*comment)]
    uses: Counter[tuple[str | None, str]] = Counter()
    ids = [""] * len(review.findings)
    # Sorted, so that twins get the same ids in whatever order the comment lists them.
    for place, remark in sorted(enumerate(review.findings), key=lambda each: (each[1].line or 0, each[1].text)):
        uses[remark.path, remark.title] += 1
        ids[place] = _short_hash(*comment, remark.path, remark.title, uses[remark.path, remark.title])
    return ids


def _short_hash(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:12]


def _outcomes(replies: list[Reply]) -> dict[tuple[str, int], Outcome]:
    """A thread's last decisive reply stands."""
    replies = sorted(replies, key=lambda reply: (reply.created_at, reply.comment_id))
    return {(reply.repo, reply.reply_to): reply.outcome for reply in replies if reply.outcome != "unknown"}


def _finding(
    id_: str, remark: Remark, review: Review, one: Round, outcome: Outcome | None, deleted: set[tuple[str, int]]
) -> Finding:
    return Finding(
        id=id_,
        title=remark.title,
        text=remark.text,
        comment_id=review.comment_id,
        repo=_repo_name(review),
        pr=review.pr,
        pull_key=one.pull_key,
        round_key=one.key,
        reviewer=review.reviewer,
        severity=remark.severity,
        path=remark.path,
        line=remark.line,
        url=review.url,
        at=review.at,
        outcome=outcome or ("accepted" if remark.addressed else "unknown"),
        quotable=(review.repo, review.comment_id) not in deleted,
    )


def _repo_name(review: Review) -> str:
    """Keys are in lower case; the address has the owner's spelling."""
    name = review.repo.partition("/")[2]
    spelled = "/".join(review.url.split("/")[3:5])
    return spelled if spelled.lower() == name else name


def _add_prototype(records: list[PrototypeRound], rounds: list[Round], findings: list[Finding]) -> None:
    """They name no PR, so each round number counts as one."""
    for record in records:
        key = key_of(PROTOTYPE, record.round)
        rounds.append(Round(key, key, PROTOTYPE, record.occurred_at))
        for remark in (remark_from_line(line) for line in record.lines if line.strip()):
            findings.append(
                Finding(
                    id=_short_hash(key, remark.text),
                    title=remark.title,
                    text=remark.text,
                    pull_key=key,
                    round_key=key,
                    reviewer=PROTOTYPE,
                    severity=remark.severity,
                    path=remark.path,
                    line=remark.line,
                    at=record.occurred_at,
                )
            )
