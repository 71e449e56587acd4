"""Reading and writing issues. Lists lag behind writes; look-ups by number do not."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from thrice.errors import GitHubError
from thrice.github import payloads
from thrice.github.client import NoGraphQLError
from thrice.github.payloads import ACTOR_FIELDS, Json
from thrice.github.repository import Repository
from thrice.model import Author, Issue

_READ, _WRITE = "issues: read", "issues: write"
_NUMBERS_IN_A_QUERY = 100
_ISSUE = f"""
fragment Issue on Issue {{
  number url title body state stateReason(enableDuplicate: true) createdAt closedAt
  authorAssociation author {{ {ACTOR_FIELDS} }} repository {{ nameWithOwner }}
  duplicateOf {{ number repository {{ nameWithOwner }} }}
  timelineItems(last: 5, itemTypes: [REOPENED_EVENT]) {{ nodes {{ ... on ReopenedEvent {{ createdAt }} }} }}
}}"""
# What some versions of the schema lack, by the word that their error names.
_OPTIONAL = {
    "enableDuplicate": "(enableDuplicate: true)",
    "duplicateOf": "duplicateOf { number repository { nameWithOwner } }",
}
_NEWEST = "(first: 1, orderBy: {field: CREATED_AT, direction: DESC}) { nodes { number } }"
_PAGE = """issues(first: 100, after: $after, filterBy: {since: $since}, orderBy: {field: CREATED_AT, direction: DESC})
  { pageInfo { hasNextPage endCursor } nodes { ...Issue } }"""


class IssueComment(NamedTuple):
    id: int
    author: Author
    body: str


class Issues:
    """What this run knows of the repository's issues."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._client = repository.client
        self._path = f"{repository.path}/issues"
        self._fragment: str | None = _ISSUE  # None where the server has no GraphQL.
        self.known: dict[int, Issue] = {}
        self.absent: set[int] = set()  # Looked up, and not an issue here: deleted, transferred, a PR or unused.
        self.viewer: str | None = None
        self.newest_listed = 0
        self.newest_number = 0  # Issues and PRs share one sequence.

    def read(self, since: datetime | None, numbers: Iterable[int]) -> None:
        """Those in any state updated since then, and these numbers. Raises rather than give a part."""
        numbers = sorted(numbers)
        try:
            self._list(since, numbers[:_NUMBERS_IN_A_QUERY])
            self.look_up(numbers[_NUMBERS_IN_A_QUERY:])
        except NoGraphQLError:
            self._fragment = None
            self._list_by_rest(since)
            self.look_up(numbers)
        except GitHubError as error:
            unknown = next((part for word, part in _OPTIONAL.items() if word in error.cause), None)
            if not (unknown and self._fragment and unknown in self._fragment):
                raise
            self._fragment = self._fragment.replace(unknown, "")
            self.read(since, numbers)

    def look_up(self, numbers: Iterable[int]) -> None:
        numbers = sorted(numbers)
        if self._fragment is None:
            for number in numbers:
                answer = self._client.get(f"{self._path}/{number}", _READ, allow=(301, 404, 410))
                self._note(number, self._from_rest(answer.data) if answer.status == 200 else None)
            return
        for start in range(0, len(numbers), _NUMBERS_IN_A_QUERY):
            self._query("IssuesByNumber", numbers[start : start + _NUMBERS_IN_A_QUERY])

    def _list(self, since: datetime | None, numbers: list[int]) -> None:
        # By creation, which never changes: no issue can move past the cursor while we page.
        after, fields = None, f"{_PAGE} newestIssue: issues{_NEWEST} newestPull: pullRequests{_NEWEST}"
        while True:
            data = self._query(
                "Issues", numbers, fields, since=payloads.timestamp(since) if since else None, after=after
            )
            repository = data["repository"]
            self.viewer = data["viewer"]["login"]
            for node in repository["issues"]["nodes"]:
                if node["number"] not in self.known.keys() | self.absent:
                    self._note(node["number"], payloads.graphql_issue(node, self._repository.repo))
            newest = [each["number"] for each in repository["newestIssue"]["nodes"]]
            self.newest_listed = min(self.newest_listed or max(newest, default=0), max(newest, default=0))
            self.newest_number = max(0, *newest, *(each["number"] for each in repository["newestPull"]["nodes"]), 0)
            if not repository["issues"]["pageInfo"]["hasNextPage"]:
                return
            after, numbers = repository["issues"]["pageInfo"]["endCursor"], []

    def _query(self, name: str, numbers: list[int], fields: str = "", **paging: str | None) -> Json:
        parameters, viewer = (", $since: DateTime, $after: String", "viewer { login }") if paging else ("", "")
        by_number = " ".join(f"n{number}: issue(number: {number}) {{ ...Issue }}" for number in numbers)
        document = (
            f"query {name}($owner: String!, $name: String!{parameters}) "
            f"{{ {viewer} repository(owner: $owner, name: $name) {{ {fields} {by_number} }} }}{self._fragment}"
        )
        data = self._client.query(document, _READ, **self._repository.variables, **paging)
        repo = self._repository.repo
        for number in numbers:
            node = data["repository"][f"n{number}"]
            is_here = node and node["repository"]["nameWithOwner"].lower() == repo.name.lower()
            self._note(number, payloads.graphql_issue(node, repo) if is_here else None)
        return data

    def _list_by_rest(self, since: datetime | None) -> None:
        user = self._client.get("/user", _READ, allow=(403, 404))
        self.viewer = user.data.get("login")
        filters: dict[str, Any] = {"since": payloads.timestamp(since)} if since else {}
        for item in self._client.get_all(self._path, _READ, state="all", sort="created", direction="desc", **filters):
            if issue := self._from_rest(item):
                self._note(issue.number, issue)
        newest = self._client.get(self._path, _READ, state="all", sort="created", direction="desc", per_page=1).data
        self.newest_number = newest[0]["number"] if newest else 0
        self.newest_listed = max(self.known, default=0)

    def _from_rest(self, item: Json) -> Issue | None:
        """PyGithub follows a transferred issue to its new home without a word."""
        is_here = f"/{self._repository.repo.name}/issues/".lower() in item["html_url"].lower()
        return payloads.rest_issue(item) if is_here and not item.get("pull_request") else None

    def _note(self, number: int, issue: Issue | None) -> None:
        if issue:
            self.known[number] = issue
            self.absent.discard(number)
        else:
            self.known.pop(number, None)
            self.absent.add(number)

    def ensure_label(self, label: str) -> None:
        labels = f"{self._repository.path}/labels"
        if self._client.get(f"{labels}/{quote(label, safe='')}", _READ, allow=(404,)).status == 404:
            body = {"name": label, "color": "5319e7", "description": "A review finding that keeps coming back"}
            self._client.write("POST", labels, body, _WRITE, repeatable=True, allow=(403, 404, 422))

    def create(self, title: str, body: str, label: str) -> tuple[Issue, bool]:
        """Also whether the label took: without push access GitHub drops it silently."""
        fields = {"title": title, "body": body, "labels": [label] if label else []}
        answer = self._client.write("POST", self._path, fields, _WRITE, repeatable=False, allow=(410,))
        if answer.status == 410:
            raise issues_disabled(self._repository)
        issue = payloads.rest_issue(answer.data)
        self._note(issue.number, issue)
        return issue, not label or bool(answer.data["labels"])

    def edit(self, number: int, **fields: str) -> bool:
        """False if it has just been deleted or transferred."""
        answer = self._client.write(
            "PATCH", f"{self._path}/{number}", fields, _WRITE, repeatable=True, allow=(301, 410)
        )
        issue = self._from_rest(answer.data) if answer.status == 200 else None
        if issue:  # REST leaves out what only GraphQL tells.
            before = self.known[number]
            issue = replace(
                issue,
                reopened_at=(*before.reopened_at, *([self._client.now] if fields.get("state") == "open" else [])),
                duplicate_of=before.duplicate_of if issue.close_reason == "duplicate" else None,
            )
        self._note(number, issue)
        return issue is not None

    def comments(self, number: int) -> list[IssueComment]:
        return [
            IssueComment(item["id"], payloads.rest_author(item), payloads.text_of(item.get("body")))
            for item in self._client.get_all(f"{self._path}/{number}/comments", _READ)
        ]

    def add_comment(self, number: int, body: str) -> bool:
        """False if the issue is locked."""
        try:
            self._client.write("POST", f"{self._path}/{number}/comments", {"body": body}, _WRITE, repeatable=False)
        except GitHubError as error:
            if error.status == 403 and "locked" in error.cause:
                return False
            raise
        return True

    def edit_comment(self, comment_id: int, body: str) -> None:
        self._client.write("PATCH", f"{self._path}/comments/{comment_id}", {"body": body}, _WRITE, repeatable=True)


def issues_disabled(repository: Repository) -> GitHubError:
    return GitHubError(
        f"Issues are disabled in {repository.repo.name}.",
        "Turn them on under Settings > General > Features, or set `report-only: true`.",
        410,
    )
