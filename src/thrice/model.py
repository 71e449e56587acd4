"""The vocabulary that every layer shares. All text from a comment or an issue is hostile."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

Surface = Literal["inline", "body", "conversation"]
Severity = Literal["critical", "high", "medium", "low"]
Outcome = Literal["accepted", "rejected", "unknown"]
# reviewed: a real review, with findings or clean. skipped: quota, too large or failed.
# pending: a placeholder that will be edited. other: a summary, a task report or chat.
ReviewStatus = Literal["reviewed", "skipped", "pending", "other"]

SEVERITIES: tuple[Severity, ...] = ("critical", "high", "medium", "low")
# The events whose workflow file no pull request controls.
TRUSTED_EVENTS = ("workflow_run", "schedule", "workflow_dispatch")


class Repo(Struct, frozen=True):
    host: str
    name: str  # owner/repo

    @property
    def key(self) -> str:
        return f"{self.host}/{self.name}".lower()


class Author(Struct, frozen=True):
    login: str  # As REST spells it, so with "[bot]".
    id: int | None = None
    is_bot: bool = False
    association: str = "NONE"


class Comment(Struct, frozen=True, kw_only=True):
    """An inline comment, a review body or a conversation comment, before any trust is placed in it."""

    repo: Repo
    pr: int
    surface: Surface
    id: int
    author: Author
    body: str
    url: str
    created_at: datetime
    updated_at: datetime
    node_id: str | None = None
    commit: str | None = None
    path: str | None = None
    line: int | None = None
    reply_to: int | None = None
    editor: Author | None = None
    edited_at: datetime | None = None


class Run(Struct, frozen=True, kw_only=True):
    """One attempt of a workflow run."""

    id: int
    attempt: int
    repo_name: str
    path: str
    event: str
    finished: bool
    conclusion: str | None
    started_at: datetime
    ended_at: datetime
    head_sha: str
    head_branch: str | None
    head_repo: str | None
    pull_numbers: tuple[int, ...]


class Remark(Struct, frozen=True, omit_defaults=True):
    """One finding as a parser reads it. Title and text are plain prose; code spans keep their backticks."""

    title: str
    text: str
    severity: Severity | None = None
    path: str | None = None
    line: int | None = None
    addressed: bool = False  # The reviewer itself marked it as fixed.


class Parsed(Struct, frozen=True):
    status: ReviewStatus
    layout: str | None  # None: nobody recognised the layout, so general structure was used.
    remarks: tuple[Remark, ...] = ()
    declared_inline: int | None = None  # How many inline comments this summary says were posted.
    declared_here: int | None = None  # How many findings this comment says that it holds itself.
    commit: str | None = None  # The reviewed commit, where the text names it.


class Finding(Struct, frozen=True, kw_only=True):
    """A finding that counts, with all that the archive knows about it."""

    id: str
    title: str
    text: str
    comment_id: int | None = None
    repo: str = ""  # owner/repo; empty in the prototype's records.
    pr: int | None = None
    pull_key: str = ""  # Equal for findings on one PR.
    round_key: str = ""
    reviewer: str = ""
    severity: Severity | None = None
    path: str | None = None
    line: int | None = None
    url: str | None = None
    at: datetime | None = None
    outcome: Outcome = "unknown"
    quotable: bool = True  # False once its comment is known to be deleted: it counts, but is never published.


class Example(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    text: str
    path: str | None = None
    comment_id: int | None = None


class Anchor(Struct, frozen=True, omit_defaults=True):
    """What an issue's marker remembers of its topic: enough to rebuild the topic without the archive."""

    id: str
    name: str
    kind: str | None = None
    aliases: tuple[str, ...] = ()  # Ids of topics merged into this one.
    examples: tuple[Example, ...] = ()
    quoted: tuple[str, ...] = ()  # Ids of findings that the issue has quoted. They stay in the topic.


class Topic(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    origin: Literal["user", "tracked", "discovered"]
    named_by: Literal["user", "catalogue", "reviewer"]  # A reviewer's words are hostile text.
    members: tuple[Finding, ...]  # Most typical first.
    likeness: tuple[float, ...] = ()  # Of each member to the topic, from 0 to 1.
    kind: str | None = None  # The catalogue's id, on a clear match only.
    guidance: str | None = None  # The user's or the catalogue's sentence, never a reviewer's.
    words: tuple[str, ...] = ()  # The words that tie the members together.
    aliases: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()  # Topics so close that they should not both have an issue.
    muted: bool = False  # By the user's settings.
    vague: bool = False  # Its members share too little to be worth an issue.


class Remedy(Struct, frozen=True, kw_only=True):
    """Lint rules that prevent a kind of mistake, as a snippet to paste."""

    language: str
    tool: str
    rules: tuple[str, ...]
    where: str  # The file that the snippet goes in, or "command line".
    syntax: str  # For highlighting.
    snippet: str


class Span(Struct, frozen=True, order=True):
    start: datetime
    end: datetime


class Issue(Struct, frozen=True, kw_only=True):
    """An issue as GitHub holds it, whoever wrote it."""

    number: int
    url: str
    title: str
    body: str
    author: Author
    is_open: bool
    close_reason: str | None = None
    created_at: datetime
    closed_at: datetime | None = None
    reopened_at: tuple[datetime, ...] = ()
    duplicate_of: int | None = None
