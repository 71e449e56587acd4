"""Turns saved REST rows into pull requests, reviews and comments."""

import re
from collections import defaultdict
from datetime import timedelta

from .activity import Comments, Pulls, invent_sha
from .people import COPILOT, MAINTAINER, User, person
from .wire import parse_time
from .world import locked

HOUR = timedelta(hours=1)
# An author of none of the rows, so that every reply in them is somebody else's.
PULL_AUTHOR = person("author", MAINTAINER.association, 1003)


class Dumps(Pulls, Comments):
    @locked
    def load_dump(self, rows, shift=timedelta(0), by=PULL_AUTHOR):
        """Serve the rows with `shift` added to their times; shift="now" makes the last of them happen now.

        Each pull request opens an hour before its first row. Where rows do not say, an inline comment joins its
        author's nearest review within an hour, and a pull request has one commit for each hour with a review.
        """
        rows = sorted(rows, key=_written)
        if shift == "now":
            shift = self.now - max((_changed(row) for row in rows), default=self.now)
        by_pull = defaultdict(list)
        for row in rows:
            by_pull[int(re.search(r"/(?:pull|issues)/(\d+)", row["html_url"])[1])].append(row)
        for number, own in by_pull.items():
            pr = self.threads.get(number) or self.add_pull(by, number=number, at=_written(own[0]) + shift - HOUR)
            # Reviews go first, for inline comments to join.
            for row in sorted(own, key=lambda row: "submitted_at" not in row):
                self._load_row(pr, row, shift)
            if pr.reviews:
                pr.sha = max(pr.reviews, key=lambda review: review.created_at).commit

    def _load_row(self, pr, row, shift):
        by, body, at = _user(row), row["body"] or "", _written(row) + shift
        commit = row.get("original_commit_id") or row.get("commit_id")
        invented = invent_sha(pr.number, f"{_written(row):%F %H}")
        if "submitted_at" in row:
            state = row.get("state", "COMMENTED")
            text = self.review(pr, body, by, at=at, commit=commit or invented, state=state, id=row["id"])
        elif "path" in row:
            review = self._review_of(pr, row, by, at) or self.review(pr, "", by, at=at, commit=commit or invented)
            text = self.inline(
                pr, body, by, path=row["path"], line=row.get("line"), at=at, commit=commit, review=review, id=row["id"]
            )
            text.reply_to = row.get("in_reply_to_id")
            text.hunk, text.side = row.get("diff_hunk") or text.hunk, row.get("side") or text.side
            text.line = row.get("original_line") or text.line
            text.start_line = row.get("original_start_line") or row.get("start_line")
        else:
            text = self.comment(pr, body, by, at=at, id=row["id"])
        if _changed(row) > _written(row):
            self.edit(text, body, at=_changed(row) + shift)

    def _review_of(self, pr, row, by, at):
        if named := self.nodes.get(f"PRR_{row.get('pull_request_review_id')}"):
            return named
        if row.get("in_reply_to_id"):
            return None
        near = [review for review in pr.reviews if review.author == by and abs(review.created_at - at) <= HOUR]
        return min(near, key=lambda review: abs(review.created_at - at), default=None)


def _written(row):
    return parse_time(row.get("submitted_at") or row["created_at"])


def _changed(row):
    return parse_time(row["updated_at"]) if row.get("updated_at") else _written(row)


def _user(row):
    user = row.get("user")
    if not user:
        return None
    if user["id"] == COPILOT.id:
        return COPILOT
    id = user["id"] % 2**31  # Invented ids can be too large for GraphQL's Int.
    return User(user["login"], id, user.get("type", "User"), row.get("author_association", "NONE"))
