"""The vocabulary that every layer shares. All text from a comment or an issue is hostile."""

from collections.abc import Set
from datetime import datetime
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

Surface = Literal["inline", "body", "conversation"]
Severity = Literal["critical", "high", "medium", "low"]
Outcome = Literal["accepted", "rejected", "unknown"]
# reviewed: a real review, with findings or clean. skipped: quota, too large or failed.
# pending: a placeholder that will be edited. other: a summary, a task report or chat.
ReviewStatus = Literal["reviewed", "skipped", "pending", "other"]

SEVERITIES: tuple[Severity, ...] = ("critical", "high", "medium", "low")
# The events whose workflow file no pull request controls, as long as they are on the default branch.
TRUSTED_EVENTS = ("workflow_run", "schedule", "workflow_dispatch", "issue_comment", "push")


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
    start_line: int | None = None  # Of a comment on several lines.
    hunk: str | None = None  # The diff down to the commented line.
    is_on_old_side: bool = False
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


class ParsedFinding(Struct, frozen=True, omit_defaults=True):
    """One finding as a parser reads it. Title and text are plain prose; code spans keep their backticks."""

    title: str
    text: str
    severity: Severity | None = None
    path: str | None = None
    line: int | None = None
    addressed: bool = False  # The reviewer itself marked it as fixed.
    dismissed: bool = False  # The reviewer itself marked it as turned down.
    id: str | None = None  # Only where an earlier reading of its comment gave it another id than this one would.
    cites_guideline: bool = False  # The reviewer cites a rule that the team has written down.


class Parsed(Struct, frozen=True):
    status: ReviewStatus
    layout: str | None  # None: nobody recognised the layout, so general structure was used.
    findings: tuple[ParsedFinding, ...] = ()
    declared_inline: int | None = None  # How many inline comments this summary says were posted.
    declared_here: int | None = None  # How many findings this comment says that it holds itself.
    commit: str | None = None  # The reviewed commit, where the text names it.
    unread: int = 0  # How many items name a file and line, but gave no finding.
    ratings: tuple[tuple[int, Severity], ...] = ()  # Inline comments that it links to, with the severity it gives each.


class Code(Struct, frozen=True, omit_defaults=True):
    """The end of an inline comment's hunk, as the file stood after the change. Masked, and hostile like all text."""

    text: str
    commented: int = 1  # How many of its last lines the comment is on.
    removed: bool = False  # The comment is on lines that the change took out, and the text is as it stood before.


class Label(Struct, frozen=True):
    """The kind of mistake that a language model saw in a finding. The kinds are the repository's own."""

    kind: str | None  # Its id, which is fit to be a topic's. None for a one-off, or for what is no finding.
    name: str  # Of the kind, in the model's words.
    by: str  # The model.
    catalogue: str | None = None  # The catalogue's id for the same mistake.
    written_from: tuple[int, ...] = ()  # The comments that its name was written from.


class Advice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a language model wrote for a topic that was about to be filed. All of it is hostile text."""

    title: str = ""
    guidance: str = ""
    check: str | None = None  # A pattern that passed its backtest.
    by: str  # The model.
    written_from: tuple[int, ...] = ()  # Comments. Forgetting any of them withdraws all of it.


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
    commit: str | None = None  # The one that was reviewed.
    code: Code | None = None
    label: Label | None = None
    cites_guideline: bool = False


class RememberedFinding(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    text: str
    path: str | None = None
    comment_id: int | None = None
    label: str | None = None  # The kind that a language model gave it.

    @property
    def id_only(self) -> "RememberedFinding":
        return RememberedFinding(self.id, "", "")


class Anchor(Struct, frozen=True, omit_defaults=True):
    """What an issue's marker remembers of its topic: enough to rebuild the topic without the archive."""

    id: str
    name: str
    kind: str | None = None
    aliases: tuple[str, ...] = ()  # Ids of topics merged into this one.
    examples: tuple[RememberedFinding, ...] = ()
    quoted: tuple[str, ...] = ()  # Ids of findings that the issue has quoted. They stay in the topic.
    # A maintainer's corrections.
    added: tuple[RememberedFinding, ...] = ()  # These are in the topic, and findings like them follow.
    dropped: tuple[RememberedFinding, ...] = ()  # These are not, and findings like them follow.
    apart: tuple[str, ...] = ()  # Ids of topics that it was split from or into: never joined, nor its neighbours.
    is_user_named: bool = False
    guidance: str | None = None
    check: str | None = None  # A pattern to backtest.

    @property
    def remembered(self) -> tuple[RememberedFinding, ...]:
        return *self.examples, *self.added, *self.dropped

    def without(self, comment_ids: Set[int | None]) -> Self:
        """Without these comments' words. A correction still holds, by the finding's id."""

        def pinned(findings: tuple[RememberedFinding, ...]) -> tuple[RememberedFinding, ...]:
            return tuple(each.id_only if each.comment_id in comment_ids else each for each in findings)

        examples = tuple(each for each in self.examples if each.comment_id not in comment_ids)
        return replace(self, examples=examples, added=pinned(self.added), dropped=pinned(self.dropped))


class JoinedAnchor(Anchor, frozen=True):
    """The anchors of several issues about one topic, taken together. It is never stored."""

    parts: tuple[Anchor, ...] = ()


class Merge(Struct, frozen=True):
    """A maintainer's word that another issue is about the same habit."""

    issue: int
    at: datetime


class Topic(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    origin: Literal["user", "tracked", "discovered"]
    named_by: Literal["user", "catalogue", "reviewer", "model"]  # The last two write hostile text.
    members: tuple[Finding, ...]  # Most typical first.
    likeness: tuple[float, ...] = ()  # Of each member to the topic, from 0 to 1.
    kind: str | None = None  # The catalogue's id, on a clear match only.
    guidance: str | None = None  # One sentence, never a reviewer's.
    guided_by: Literal["user", "catalogue", "model"] | None = None
    check: str | None = None  # The user's pattern for the mistake in code.
    words: tuple[str, ...] = ()  # The words that tie the members together.
    aliases: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()  # Topics so close that they should not both have an issue.
    muted: bool = False  # By the user's settings.
    vague: bool = False  # Its members share too little to be worth an issue.
    objection: str | None = None  # Any other reason why it is not worth one, as a phrase to follow "held back:".
    is_wanted: bool = False  # The user's settings ask for an issue, whatever holds it back.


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


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Reviewed PRs with the topic, before a fix and among PRs opened after."""

    closed_at: datetime
    before_hits: int
    before_total: int
    after_hits: int
    after_total: int
    interval: tuple[float, float] | None  # 95%, of share after minus share before. None without both samples.
    verdict: Literal["too early", "down", "no change"]
    after_findings: int = 0
    expected: float | None = None  # The findings that the later PRs would have had with no fix.
    as_of: datetime | None = None  # The newest review that is counted.
    is_back: bool = False  # The latest PRs have it about as often as before, whatever those in between had.


class Backdrop(Struct, frozen=True, array_like=True):
    """How busy reviewers were in one of the places where a topic is found."""

    place: str  # A type of file in a folder, such as `src/api/*.ts`.
    findings: int  # The topic's.
    hits: int  # The PRs that they are on.
    other_findings: int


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
    edited_at: datetime | None = None  # Of its body, where GitHub has said.
    closed_at: datetime | None = None
    reopened_at: tuple[datetime, ...] = ()
    duplicate_of: int | None = None
