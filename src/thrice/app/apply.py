"""Send a plan's actions to GitHub."""

from msgspec import Struct

from thrice.app.workspace import Workspace
from thrice.github.issues import IssueComment, Issues
from thrice.plan.actions import Action, CloseDuplicate, Open, Reopen, Update
from thrice.plan.existing import is_our_author
from thrice.render.issue import without_quotes


class Step(Struct, frozen=True):
    action: Action
    number: int
    url: str


class Done(Struct):
    steps: list[Step] = []

    @property
    def opened(self) -> list[Step]:
        closed = {step.number for step in self.steps if isinstance(step.action, CloseDuplicate)}
        return [step for step in self.steps if isinstance(step.action, Open) and step.number not in closed]


class Writer:
    def __init__(self, workspace: Workspace, issues: Issues, done: Done) -> None:
        self._workspace = workspace
        self._issues = issues
        self._done = done
        self._has_label = False

    def open(self, action: Open) -> int:
        label = self._workspace.settings.issues.label
        if label and not self._has_label:
            self._issues.ensure_label(label)
            self._has_label = True
        issue, is_labelled = self._issues.create(action.title, action.body, label)
        if not is_labelled:
            self._workspace.feedback.warn(f"GitHub dropped the label of issue {issue.number}: that takes push access.")
        return self.adopt(action, issue.number)

    def adopt(self, action: Action, number: int) -> int:
        self._done.steps.append(Step(action, number, self._issues.known[number].url))
        return number

    def update(self, action: Update) -> None:
        """The issue's state changes last, so a run that dies on the way leaves the work still to do."""
        fields = {"body": action.body} | ({"title": action.title} if action.title else {})
        ours = self._our_comments(action.number) if action.unquote or isinstance(action, Reopen) else []
        for comment in ours:
            if (body := without_quotes(comment.body, action.unquote)) != comment.body:
                self._issues.edit_comment(comment.id, body)
        if isinstance(action, Reopen):
            if not any(action.comment_marker in comment.body for comment in ours):
                # The marker lists what the comment quotes before the comment exists, so `forget` always finds it.
                if not self._issues.edit(action.number, **fields):
                    return
                fields = {}
                if not self._issues.add_comment(action.number, action.comment):
                    self._workspace.feedback.warn(
                        f"Issue {action.number} is locked, so it is reopened without a comment."
                    )
            fields["state"] = "open"
        elif isinstance(action, CloseDuplicate):
            fields |= {"state": "closed", "state_reason": "duplicate"}
        if self._issues.edit(action.number, **fields):
            self.adopt(action, action.number)

    def _our_comments(self, number: int) -> list[IssueComment]:
        repo, settings = self._workspace.repository.repo, self._workspace.settings
        comments = self._issues.comments(number)
        return [each for each in comments if is_our_author(each.author, repo, self._issues.viewer, settings)]
