"""Who has write access. GitHub hides private members of an organisation from a job's token, so they are asked about."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from thrice.app.workspace import Workspace
from thrice.archive.records.base import FORMAT_VERSION, key_of
from thrice.archive.records.pulls import Permission
from thrice.github import permissions
from thrice.model import Author
from thrice.reviews.trust import is_member

# People join and leave, so an answer holds only for what they wrote up to this long after it.
ANSWER_LIFE = timedelta(days=30)


class Access:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._repository = workspace.repository

    def can_write(self, author: Author, as_of: datetime) -> bool:
        """Asks GitHub, unless the archive holds an answer from `as_of` or later. Read and triage do not count."""
        if author.is_bot or author.login == "ghost":
            return False
        if author.association == "OWNER":
            return True
        answer = self._kept(author.login, as_of)
        return (answer or self._ask(author.login)).can_write

    def vouch(self, author: Author, wrote_at: datetime | None = None) -> Author:
        """The author, as a member if they only look like an outsider."""
        if not self.is_in_doubt(author):
            return author
        as_of = (wrote_at or self._repository.client.now) - ANSWER_LIFE
        return replace(author, association="MEMBER") if self.can_write(author, as_of) else author

    def is_in_doubt(self, author: Author) -> bool:
        return not (author.is_bot or is_member(author.login, author.association, self._workspace.settings))

    def would_ask(self, author: Author, wrote_at: datetime) -> bool:
        return self.is_in_doubt(author) and not self._kept(author.login, wrote_at - ANSWER_LIFE)

    def _key(self, login: str) -> str:
        return key_of(self._repository.repo.key, "permission", login.lower())

    def _kept(self, login: str, as_of: datetime) -> Permission | None:
        answer = self._workspace.archive.get(Permission, self._key(login))
        return answer if answer and answer.verified and answer.asked_at >= as_of else None

    def _ask(self, login: str) -> Permission:
        can_write, now = permissions.can_write(self._repository, login), self._repository.client.now
        if can_write is None:
            self._workspace.feedback.note(
                f"GitHub does not tell this token whether {login} has write access, so they count as an outsider. "
                "If they are a member, add them to `members`."
            )
        answer = Permission(
            v=FORMAT_VERSION,
            key=self._key(login),
            repo=self._repository.repo.key,
            verified=can_write is not None,
            updated_at=now,
            login=login,
            asked_at=now,
            can_write=bool(can_write),
        )
        self._workspace.archive.observe(answer)
        return answer
