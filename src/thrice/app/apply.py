"""Send a plan's writes to GitHub."""

from msgspec import Struct

from thrice.app.workspace import Workspace
from thrice.github.issues import IssueComment, Issues
from thrice.issue_state.reading import is_our_author
from thrice.plan.writes import CloseDuplicate, Open, Reopen, Update, Write
from thrice.render.issue import without_quotes


class Step(Struct, frozen=True):
    write: Write
    number: int
    url: str


class Done(Struct):
    steps: list[Step] = []

    @property
    def opened(self) -> list[Step]:
        closed = {step.number for step in self.steps if isinstance(step.write, CloseDuplicate)}
        return [step for step in self.steps if isinstance(step.write, Open) and step.number not in closed]


class Writer:
    def __init__(self, workspace: Workspace, issues: Issues, done: Done) -> None:
        self._workspace = workspace
        self._issues = issues
        self._done = done
        self._has_label = False

    def open(self, write: Open) -> int:
        label = self._workspace.settings.issues.label
        if label and not self._has_label:
            self._issues.ensure_label(label)
            self._has_label = True
        issue, is_labelled = self._issues.create(write.title, write.body, label)
        if not is_labelled:
            self._workspace.feedback.warn(f"GitHub dropped the label of issue {issue.number}: that takes push access.")
        return self.adopt(write, issue.number)

    def adopt(self, write: Write, number: int) -> int:
        self._done.steps.append(Step(write, number, self._issues.known[number].url))
        return number

    def update(self, write: Update) -> None:
        """The issue's state changes last, so a run that dies on the way leaves the work still to do."""
        fields = {"body": write.body} | ({"title": write.title} if write.title else {})
        ours = self._our_comments(write.number) if write.unquote or isinstance(write, Reopen) else []
        for comment in ours:
            if (body := without_quotes(comment.body, write.unquote)) != comment.body:
                self._issues.edit_comment(comment.id, body)
        if isinstance(write, Reopen):
            if not any(write.comment_marker in comment.body for comment in ours):
                # The marker lists what the comment quotes before the comment exists, so `forget` always finds it.
                if not self._issues.edit(write.number, **fields):
                    return
                fields = {}
                if not self._issues.add_comment(write.number, write.comment):
                    self._workspace.feedback.warn(
                        f"Issue {write.number} is locked, so it is reopened without a comment."
                    )
            fields["state"] = "open"
        elif isinstance(write, CloseDuplicate):
            fields |= {"state": "closed", "state_reason": "duplicate"}
        if self._issues.edit(write.number, **fields):
            self.adopt(write, write.number)

    def _our_comments(self, number: int) -> list[IssueComment]:
        repo, settings = self._workspace.repository.repo, self._workspace.settings
        comments = self._issues.comments(number)
        return [each for each in comments if is_our_author(each.author, repo, self._issues.viewer, settings)]
