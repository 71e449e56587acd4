"""What people and bots do: pull requests, comments, issues and workflow runs."""

import hashlib
from pathlib import PurePosixPath

from .people import CODEX, MAINTAINER
from .records import Attempt, Comment, Event, Inline, Issue, Pull, Review, Run, Thread
from .world import World, locked

AUTHOR = object()  # An edit is its author's unless told otherwise; None would mean a ghost.


def invent_sha(*parts):
    return hashlib.sha1(repr(parts).encode()).hexdigest()


def _text(id, by, body, url, at):
    return {"id": id, "author": by, "body": body, "url": url, "created_at": at, "updated_at": at}


class Pulls(World):
    @property
    def pulls(self):
        return [thread for thread in list(self.threads.values()) if isinstance(thread, Pull)]

    @locked
    def add_pull(self, by=MAINTAINER, *, at=None, fork=False, branch=None, sha=None, number=None, title=None):
        """`fork` is True or the fork's owner/repo."""
        number = self._take_number(number)
        if fork is True:
            fork = f"{by.login if by else 'ghost'}/{self.repo.split('/')[1]}"
        self.threads[number] = pull = Pull(
            **_text(self._new_id(), by, "", f"{self.html_url}/pull/{number}", self._time(at)),
            number=number,
            title=title or f"Change {number}",
            branch=branch or f"change-{number}",
            sha=sha or invent_sha(number),
            head_repo=fork or self.repo,
        )
        return pull

    @locked
    def push(self, pr, sha=None, *, at=None):
        pr = self._thread(pr)
        pr.sha = sha or invent_sha(pr.sha)
        pr.touch(self._time(at))
        return pr.sha

    @locked
    def merge(self, pr, *, at=None):
        pr = self._thread(pr)
        pr.state = "closed"
        pr.merged_at = pr.closed_at = self._time(at)
        pr.touch(pr.merged_at)
        return pr


class Comments(World):
    @locked
    def review(self, pr, body="", by=CODEX, *, at=None, commit=None, state="COMMENTED", pending=False, id=None):
        pr, at, id = self._thread(pr), self._time(at), id or self._new_id()
        review = Review(
            **_text(id, by, body, f"{pr.url}#pullrequestreview-{id}", at),
            thread=pr,
            commit=commit or pr.sha,
            state="PENDING" if pending else state,
            submitted_at=None if pending else at,
        )
        return self._post(review, pr.reviews)

    @locked
    def submit(self, review, state="COMMENTED", *, at=None):
        """Its inline comments appear now, with the times at which they were drafted."""
        review.state = state
        review.submitted_at = review.updated_at = self._time(at)
        review.thread.touch(review.submitted_at)
        return review

    @locked
    def inline(
        self, pr, body, by=CODEX, *, path="src/app.py", line=1, at=None, commit=None, review=None, id=None, **diff
    ):
        """`diff` may give `hunk`, `side` and `start_line`."""
        pr, at, id = self._thread(pr), self._time(at), id or self._new_id()
        review = review or self.review(pr, "", by, at=at, commit=commit)
        comment = Inline(
            **_text(id, by, body, f"{pr.url}#discussion_r{id}", at),
            thread=pr,
            review=review,
            commit=commit or review.commit,
            path=path,
            line=line,
            **diff,
        )
        return self._post(comment, review.comments)

    @locked
    def reply(self, to, body, by=MAINTAINER, *, at=None):
        review = self.review(to.thread, "", by, at=at)
        comment = self.inline(to.thread, body, by, path=to.path, line=to.line, at=at, commit=to.commit, review=review)
        comment.reply_to = to.reply_to or to.id  # Threads are flat: a reply names the first comment.
        return comment

    @locked
    def comment(self, on, body, by=MAINTAINER, *, at=None, id=None):
        thread, id = self._thread(on), id or self._new_id()
        comment = Comment(**_text(id, by, body, f"{thread.url}#issuecomment-{id}", self._time(at)), thread=thread)
        return self._post(comment, thread.comments)

    @locked
    def react(self, comment, content="+1", by=MAINTAINER):
        if (content, by) not in comment.reactions:
            comment.reactions.append((content, by))

    def comments_on(self, thread):
        return list(self._thread(thread).comments)

    def _post(self, text, siblings):
        if text.node_id in self.nodes:
            raise ValueError(f"id {text.id} is taken")
        self.nodes[text.node_id] = text
        siblings.append(text)
        if not text.pending:
            text.thread.touch(text.created_at)
        return text

    @locked
    def edit(self, text, body, by=AUTHOR, *, at=None):
        """Rewrite a comment, a review or an issue."""
        text = self._thread(text) if isinstance(text, int) else text
        text.body = body
        text.editor = text.author if by is AUTHOR else by
        text.edited_at = text.updated_at = self._time(at)
        if self.edits_bump and not isinstance(text, Thread) and not text.pending:
            text.thread.touch(text.edited_at)
        return text

    @locked
    def delete(self, text):
        """Delete a comment, a review with its comments, or an issue."""
        text = self._thread(text) if isinstance(text, int) else text
        for comment in list(getattr(text, "comments", ())):
            self.delete(comment)
        if isinstance(text, Issue):
            text.deleted = True
            return
        del self.nodes[text.node_id]
        if isinstance(text, Review):
            text.thread.reviews.remove(text)
        else:
            (text.review if isinstance(text, Inline) else text.thread).comments.remove(text)
        if self.edits_bump:
            text.thread.touch(self.now)


class Issues(World):
    @property
    def issues(self):
        """Those still here, open or closed, oldest first."""
        return [thread for thread in list(self.threads.values()) if isinstance(thread, Issue) and not thread.gone]

    def issue(self, number):
        return self.threads[number]

    @locked
    def add_issue(self, title="Something is broken", body="", by=MAINTAINER, *, labels=(), at=None):
        number = self._take_number()
        self.threads[number] = issue = Issue(
            **_text(self._new_id(), by, body, f"{self.html_url}/issues/{number}", self._time(at)),
            number=number,
            title=title,
            labels=[self.add_label(name)["name"] for name in labels],
        )
        return issue

    @locked
    def add_label(self, name, color="ededed", description=None):
        label = {"id": self._new_id(), "name": name, "color": color, "description": description}
        return self.labels.setdefault(name.lower(), label)

    @locked
    def close(self, issue, reason="completed", by=MAINTAINER, *, duplicate_of=None, at=None):
        """`duplicate_of` is an issue, its number, or (owner/repo, number) for one elsewhere."""
        issue = self._thread(issue)
        if duplicate_of:
            reason = "duplicate"
            if not isinstance(duplicate_of, tuple):
                duplicate_of = (self.repo, self._thread(duplicate_of).number)
        issue.state, issue.state_reason, issue.duplicate_of = "closed", reason, duplicate_of
        issue.closed_at = self._time(at)
        return self._log(issue, Event(kind="closed", at=issue.closed_at, actor=by, reason=reason))

    @locked
    def reopen(self, issue, by=MAINTAINER, *, at=None):
        issue = self._thread(issue)
        issue.state, issue.state_reason, issue.duplicate_of, issue.closed_at = "open", "reopened", None, None
        return self._log(issue, Event(kind="reopened", at=self._time(at), actor=by, reason="reopened"))

    def _log(self, issue, event):
        issue.events.append(event)
        issue.touch(event.at)
        return issue

    def retitle(self, issue, title):
        return self._change(issue, "title", title)

    def relabel(self, issue, *labels):
        return self._change(issue, "labels", [self.add_label(name)["name"] for name in labels])

    def lock(self, issue, locked=True):
        return self._change(issue, "locked", locked)

    def transfer(self, issue, to="acme/elsewhere", *, hidden=False):
        self._thread(issue).is_out_of_sight = hidden
        return self._change(issue, "moved_to", (to, 9000 + self._thread(issue).number))

    @locked
    def _change(self, issue, name, value):
        issue = self._thread(issue)
        setattr(issue, name, value)
        issue.touch(self.now)
        return issue


class Runs(World):
    @locked
    def add_run(
        self,
        pr=None,
        path=".github/workflows/review.yml",
        *,
        event="pull_request",
        conclusion="success",
        started=None,
        ended=None,
        running=False,
        name=None,
        sha=None,
    ):
        """By default it began a minute ago and ends now, so it spans a comment written now."""
        pr, id = pr and self._thread(pr), self._new_id()
        started = self._time(started or self.ago(minutes=1))
        on_pull = pr and event.startswith("pull_request")  # Other events run on the default branch.
        self.runs[id] = run = Run(
            id=id,
            name=name or PurePosixPath(path).stem.title(),
            path=path,
            event=event,
            url=f"{self.html_url}/actions/runs/{id}",
            sha=sha or (pr.sha if on_pull else self.git.refs[f"heads/{self.default_branch}"]),
            branch=pr.branch if on_pull else self.default_branch,
            head_repo=pr.head_repo if on_pull else self.repo,
            pulls=[pr] if on_pull else [],
            created_at=started,
            attempts=[Attempt(started_at=started, updated_at=started)],
        )
        return run if running else self.finish(run, conclusion, at=ended)

    @locked
    def finish(self, run, conclusion="success", *, at=None):
        attempt = run.attempts[-1]
        attempt.status, attempt.conclusion, attempt.updated_at = "completed", conclusion, self._time(at)
        return run

    @locked
    def rerun(self, run, *, at=None):
        """Start another attempt, which runs until `finish`."""
        run.attempts.append(Attempt(started_at=self._time(at), updated_at=self._time(at)))
        return run

    @locked
    def expire(self, run):
        del self.runs[run.id]
