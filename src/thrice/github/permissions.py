"""What an account may do in a repository."""

from urllib.parse import quote

from thrice.github.repository import Repository


def can_write(repository: Repository, login: str) -> bool | None:
    """None if GitHub will not tell this token. Anyone can read a public repository, so that proves nothing."""
    path = f"{repository.path}/collaborators/{quote(login, safe='')}/permission"
    answer = repository.client.get(path, "metadata: read", allow=(403, 404))
    # Here the maintain role reads as "write", and triage as "read".
    return None if answer.status == 403 else answer.data.get("permission") in ("admin", "write")
