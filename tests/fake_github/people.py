"""Accounts, and the tokens that act for them."""

import zlib
from dataclasses import dataclass, field

LEVELS = ("none", "read", "write")
SCOPES = ("contents", "issues", "pull_requests", "actions")


@dataclass(frozen=True)
class User:
    login: str  # As REST spells it, so with "[bot]".
    id: int
    type: str = "User"
    association: str = "NONE"
    inline_login: str | None = None  # Copilot goes by another name on inline comments.
    role: str | None = None  # read, triage, write, maintain or admin. By default members write and others read.

    @property
    def is_member(self):
        return self.association in ("OWNER", "MEMBER", "COLLABORATOR")

    @property
    def usual_role(self):
        return self.role or ("write" if self.is_member else "read")


def person(login, association="NONE", id=None, role=None):
    return User(login, id or _id_for(login), "User", association, role=role)


def bot(name, id=None):
    login = name.removesuffix("[bot]") + "[bot]"
    return User(login, id or _id_for(login), "Bot")


def _id_for(login):
    return zlib.crc32(login.encode()) >> 1  # GraphQL's Int has 31 bits and a sign.


ACTIONS = bot("github-actions", 41898282)
CODEX = bot("chatgpt-codex-connector", 199175422)
CODERABBIT = bot("coderabbitai", 136622811)
COPILOT = User("copilot-pull-request-reviewer[bot]", 175728472, "Bot", inline_login="Copilot")
MAINTAINER = person("maintainer", "MEMBER", 1001)
CONTRIBUTOR = person("contributor", "COLLABORATOR", 1002)
PRIVATE_MEMBER = person("private-member", "CONTRIBUTOR", 1004, role="write")  # As a job's token sees one.
OUTSIDER = person("outsider", "NONE", 6666)


@dataclass
class Grant:
    """What one token may do."""

    user: User
    permissions: dict
    budgets: dict = field(default_factory=dict)

    @property
    def is_app(self):
        return self.user.type == "Bot"

    @property
    def can_triage(self):
        return self.is_app or self.user.usual_role != "read"

    @property
    def refusal(self):
        return f"Resource not accessible by {'integration' if self.is_app else 'personal access token'}"

    def allows(self, scopes, level="read"):
        """Whether any one of the space-separated scopes reaches the level."""
        return any(LEVELS.index(self.permissions[scope]) >= LEVELS.index(level) for scope in scopes.split())
