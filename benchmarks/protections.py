"""For faults.py: each protection by name, and the patches that switch it off."""

import re
from datetime import timedelta
from unittest.mock import patch

from msgspec.structs import replace

from thrice.app import apply, importing, intake, sync, track, workspace
from thrice.archive import holdings
from thrice.archive.records.keeping import Coverage
from thrice.github import branch_store, client, comments, issues, payloads
from thrice.issue_state import lifecycle
from thrice.issue_state import reading as existing
from thrice.plan import planner
from thrice.render import issue as wording
from thrice.reviews import binding, trust
from thrice.tracking import filing, ledger


def always(owner, name, value):
    return patch.object(owner, name, lambda *_, **__: value)


def around(owner, name, change):
    """`change` gets the original, then the call's arguments."""
    original = getattr(owner, name)
    return patch.object(owner, name, lambda *arguments, **named: change(original, *arguments, **named))


def no_look_after_a_create(original, tracker, plan):
    tracker._look_again = lambda _: False
    original(tracker, plan)


def repeating(original, *arguments, **named):
    return original(*arguments, **named | {"repeatable": True})


def forcing(original, self, verb, path, body, *rest, **named):
    return original(self, verb, path, body | {"force": True} if "force" in body else body, *rest, **named)


def only_open(original, self, number, issue):
    original(self, number, issue if issue and issue.is_open else None)


def claiming_first(original, self, listing, span, known_until=None):
    self.covered.claim(listing, span)
    original(self, listing, span, known_until)


def coverage_first(original, self, archive):
    fresh, rewritten = original(self, archive)
    return sorted(fresh, key=lambda entry: not isinstance(entry.record, Coverage)), rewritten


def by_page_number(repository, surface, span, _should_pause):
    path = f"{repository.path}/{'pulls' if surface == 'inline' else 'issues'}/comments"
    filters = {"sort": "updated", "direction": "asc", "since": payloads.timestamp(span.start), "per_page": 100}
    answers = []
    while not answers or answers[-1].has_next_page:
        answers.append(repository.client.get(path, "", **filters, page=len(answers) + 1))
    items = [item for answer in answers for item in answer.data if payloads.time_of(item["updated_at"]) <= span.end]
    yield comments.CommentBatch(list(filter(None, map(payloads.rest_comment, items))), span, [])


def trusting_imported_coverage(original, fields, *rest):
    entry = original(fields, *rest)
    return importing.lines.entry_from(fields, "") if fields.get("type") == "coverage" else entry


def marker_anywhere(original, body):
    found = re.search(r"<!-- thrice:run .*-->", body)
    return original(found[0] if found else body)


def by_login(original, author, *rest, **named):
    return original(replace(author, id=None, is_bot=author.is_bot or "codex" in author.login), *rest, **named)


def with_replays(original, round_):
    return [finding for review in round_.reviews for finding in original(replace(round_, reviews=(review,)))]


def saving_dry_runs(original, self):
    was_dry, self.dry_run = self.dry_run, False
    original(self)
    self.dry_run = was_dry


def ignoring_a_lost_swap(original, self, paths):
    return original(self, paths) or True


def appending_all(original, self, archive):
    fresh, rewritten = original(self, archive)
    return fresh and list(archive), rewritten


def always_news(original, self, archive):
    archive.coverage_is_news = True
    return original(self, archive)


SWITCHES = {
    "look-up by number before a create": [always(track.Tracker, "_issues_changed", False)],
    "look for a rival after a create": [around(track.Tracker, "_apply", no_look_after_a_create)],
    "a create or comment is sent once": [around(client.Client, "write", repeating)],
    "closed issues are read": [around(issues.Issues, "_note", only_open)],
    "a marker needs a trusted author": [always(existing, "is_our_author", True)],
    "shared evidence joins two ids": [always(each, "share_evidence", False) for each in (lifecycle, filing)],
    "duplicates are closed": [patch.object(lifecycle.Family, "surplus", [])],
    "caps": [always(filing.Caps, "take", None)],
    "our earlier comments are read": [always(apply.Writer, "_our_comments", [])],
    "an older view does not overwrite": [always(planner.View, "may_overwrite", True)],
    "people's lines are kept": [always(wording, "_peoples_lines", ("", ""))],
    "deleted comments are looked for": [always(track.Tracker, "_found_deletions", False)],
    "overlap behind the cursor": [patch.object(sync, "OVERLAP", timedelta())],
    "paging by time": [patch.object(comments, "list_comments", by_page_number)],
    "coverage is claimed after reading": [around(sync._Sync, "_read", claiming_first)],
    "coverage is written last": [around(holdings.Holdings, "take", coverage_first)],
    "imported coverage is dropped": [
        around(importing, "_imported", trusting_imported_coverage),
        patch.object(importing, "Coverage", type(None)),
    ],
    "pending reviews are fetched": [always(sync._Sync, "_appeared_late", False)],
    "running reviews are tried again": [always(sync._Sync, "_unfinished", [])],
    "a known record is not appended": [around(holdings.Holdings, "take", appending_all)],
    "a replay counts once": [around(ledger, "_distinct_findings", with_replays)],
    "coverage alone is not saved": [around(holdings.Holdings, "take", always_news)],
    "a dry run does not save": [around(workspace.Workspace, "checkpoint", saving_dry_runs)],
    "forgotten lines are rewritten": [patch.object(holdings, "scrub", lambda entry, _: entry)],
    "no forced update": [around(client.Client, "write", forcing)],
    "a lost swap is tried again": [around(branch_store.BranchStore, "_commit", ignoring_a_lost_swap)],
    "apps are known by id and type": [around(trust, "identify", by_login)],
    "editors are checked": [always(trust, "was_edited_by_other", False)],
    "the run marker is the last line": [around(binding, "claim_in", marker_anywhere)],
    "the run is checked": [always(binding, "check_run", None)],
    "outsiders' PRs wait for the merge": [always(ledger, "_pull_counts", True)],
    "only members reject": [always(intake.Intake, "_is_members", True)],
}
