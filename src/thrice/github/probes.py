"""Small reads that tell who reviews a repository, and what a token may do there."""

from thrice.errors import GitHubError
from thrice.github import payloads, pulls
from thrice.github.repository import Repository
from thrice.model import Comment

_READS = {"pull-requests: read": "pulls/comments", "issues: read": "issues", "actions: read": "actions/runs"}


def recent_comments(repository: Repository) -> list[Comment]:
    comments: list[Comment] = []
    for folder, page in (("pulls", 1), ("pulls", 2), ("issues", 1)):
        answer = repository.client.get(
            f"{repository.path}/{folder}/comments",
            "pull-requests: read",
            sort="updated",
            direction="desc",
            per_page=100,
            page=page,
        )
        comments += filter(None, map(payloads.rest_comment, answer.data))
    floor = repository.created_at
    return comments + next(pulls.list_pulls(repository, None, floor, floor, lambda: True)).read.reviews


def missing_reads(repository: Repository) -> list[str]:
    missing = []
    for need, path in _READS.items():
        try:
            repository.client.get(f"{repository.path}/{path}", need, allow=(410,), per_page=1)
        except GitHubError as error:
            if type(error) is not GitHubError or error.status not in (403, 404):
                raise
            missing.append(need)
    return missing
