"""Requests through PyGithub, with bounded waits and errors that say what to do."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import requests
from github import Auth, Github

from thrice.errors import GitHubError, InputError, RateLimitError

ATTEMPTS = 4
LONGEST_WAIT = 120
TOTAL_WAIT = 300
SECONDS_BETWEEN_WRITES = 1
# A backfill leaves this share of the hourly limit to the repository's other workflows.
RESERVE = 0.25

sleep = time.sleep


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    data: Any

    @property
    def has_next_page(self) -> bool:
        return 'rel="next"' in self.headers.get("link", "")

    @property
    def message(self) -> str:
        return str(self.data.get("message", "")) if isinstance(self.data, dict) else ""


class NoGraphQLError(GitHubError):
    pass


class Client:
    def __init__(self, api_url: str, token: str, note: Callable[[str], None]) -> None:
        if not re.fullmatch(r"https?://[\w.\[\]:-]+(/[\w./-]*)?", api_url):
            raise InputError("GITHUB_API_URL is not an HTTP address.", "Set it like https://HOST/api/v3, or unset it.")
        if not re.fullmatch(r"[!-~]+", token):
            raise InputError("The token holds spaces or characters that no token has.", "Copy it again.")
        # Retries and pacing are ours: PyGithub's would repeat a POST, and wait without bound.
        self._github = Github(
            auth=Auth.Token(token),
            base_url=api_url.rstrip("/"),
            retry=0,
            timeout=30,
            seconds_between_requests=None,
            seconds_between_writes=None,
            user_agent="thrice",
        )
        self._api_url = api_url
        self._note = note
        self._waited = 0.0
        self._has_written = False
        self._retries = True
        self._share_left: dict[str, float] = {}
        self.requests = 0
        self.now = datetime.now(UTC).replace(microsecond=0)  # GitHub's clock, from the first answer on.

    def close(self) -> None:
        self._github.close()

    @property
    def is_near_limit(self) -> bool:
        return min(self._share_left.values(), default=1) <= RESERVE

    @contextmanager
    def without_retries(self) -> Iterator[None]:
        """For a caller that has something better to try after a time-out than the same request."""
        before, self._retries = self._retries, False
        try:
            yield
        finally:
            self._retries = before

    def get(self, path: str, need: str, *, allow: tuple[int, ...] = (), **params: Any) -> Answer:
        """`need` is the permission that the request takes; statuses in `allow` are returned, not raised."""
        return self._checked(self._send("GET", path, params, None, repeatable=True), f"GET {path}", need, allow)

    def write(
        self, verb: str, path: str, body: dict[str, Any], need: str, *, repeatable: bool, allow: tuple[int, ...] = ()
    ) -> Answer:
        """A write that is not `repeatable` is sent once: after a failure, it may have happened."""
        if self._has_written:
            sleep(SECONDS_BETWEEN_WRITES)
        self._has_written = True
        return self._checked(self._send(verb, path, {}, body, repeatable=repeatable), f"{verb} {path}", need, allow)

    def query(self, document: str, need: str, **variables: Any) -> dict[str, Any]:
        """What was not found is null. Any other error fails the whole query: a partial answer would mislead."""
        body = {"query": document, "variables": variables}
        answer = self._send("POST", self._github.requester.graphql_url, {}, body, repeatable=True)
        if answer.status == 404:
            raise NoGraphQLError("This server has no GraphQL API.", "Check GITHUB_API_URL.", 404)
        self._checked(answer, "a GraphQL query", need, ())
        errors = [each for each in answer.data.get("errors") or () if not _is_absence(each)]
        data: dict[str, Any] | None = answer.data.get("data")
        if errors or not data or data.get("repository", True) is None:
            error = errors[0] if errors else {"type": "FORBIDDEN", "message": "The repository was not found"}
            status = 403 if error.get("type") in ("FORBIDDEN", "INSUFFICIENT_SCOPES") else 502
            raise _failure(Answer(status, {}, error), "a GraphQL query", need)
        return data

    def _send(self, verb: str, path: str, params: dict[str, Any], body: Any, *, repeatable: bool) -> Answer:
        attempt = 0
        while True:
            attempt += 1
            answer = self._send_once(verb, path, params, body)
            if (wait := self._rate_limit_wait(answer, attempt)) is not None:
                if attempt == ATTEMPTS or wait > LONGEST_WAIT or self._waited + wait > TOTAL_WAIT:
                    raise RateLimitError(
                        f"GitHub's rate limit has run out, for about {max(1, round(wait / 60))} more minutes.",
                        "Run again later: Thrice goes on from where it stopped.",
                        answer.status,
                    )
                self._note(f"Rate limited; waiting {wait:.0f} s.")
            elif answer.status and answer.status < 500:
                return answer
            else:
                wait = 2.0**attempt
                if not (repeatable and self._retries) or attempt == ATTEMPTS or self._waited + wait > TOTAL_WAIT:
                    return answer
            self._waited += wait
            sleep(wait)

    def _send_once(self, verb: str, path: str, params: dict[str, Any], body: Any) -> Answer:
        """Status 0 stands for no usable answer."""
        self.requests += 1
        try:
            status, headers, text = self._github.requester.requestJson(verb, path, params, None, body)
        except (requests.RequestException, RuntimeError) as error:  # PyGithub's word for a bad redirect.
            return Answer(0, {}, {"message": type(error).__name__})
        if "date" in headers:
            self.now = parsedate_to_datetime(headers["date"]).astimezone(UTC)
        if limit := float(headers.get("x-ratelimit-limit", 0)):
            remaining = float(headers.get("x-ratelimit-remaining", limit))
            self._share_left[headers.get("x-ratelimit-resource", "core")] = remaining / limit
        try:
            return Answer(status, headers, json.loads(text or "{}"))
        except ValueError:
            return Answer(status if status >= 400 else 0, headers, {"message": "the answer is not JSON"})

    def _rate_limit_wait(self, answer: Answer, attempt: int) -> float | None:
        is_object = isinstance(answer.data, dict) and answer.status == 200
        # With status 200 a limit is among GraphQL's errors, or is all that the answer says.
        is_bare = is_object and answer.data.keys() <= {"message", "documentation_url", "status"}
        errors = [answer.data] if is_bare else answer.data.get("errors") if is_object else None
        spent = answer.headers.get("x-ratelimit-remaining") == "0"
        limited = (
            answer.status == 429
            or any(map(_is_limit, errors or ()))
            or (answer.status == 403 and ("retry-after" in answer.headers or "rate limit" in answer.message.lower()))
        )
        if not limited:
            return None
        if answer.headers.get("retry-after", "").isdigit():
            return float(answer.headers["retry-after"])
        if spent and "x-ratelimit-reset" in answer.headers:
            return max(0, float(answer.headers["x-ratelimit-reset"]) - self.now.timestamp()) + 1
        return 60.0 * 2.0 ** (attempt - 1)

    def _checked(self, answer: Answer, request: str, need: str, allow: tuple[int, ...]) -> Answer:
        if 200 <= answer.status < 300 or answer.status in allow:
            return answer
        if not answer.status:
            raise GitHubError(
                f"No answer from {self._api_url} to {request} ({answer.message}).",
                "Check the network and GITHUB_API_URL, then run again.",
            )
        raise _failure(answer, request, need)


def _is_limit(error: dict[str, Any]) -> bool:
    """A secondary limit may have no type."""
    return str(error.get("type")).startswith("RATE_LIMIT") or "rate limit" in str(error.get("message")).lower()


def _is_absence(error: dict[str, Any]) -> bool:
    """These two fields lead into other repositories, which the token need not be able to see."""
    is_elsewhere = not {"headRepository", "duplicateOf"}.isdisjoint(error.get("path") or ())
    return error.get("type") == "NOT_FOUND" or (error.get("type") == "FORBIDDEN" and is_elsewhere)


def _failure(answer: Answer, request: str, need: str) -> GitHubError:
    said = " ".join(answer.message.split())[:200].rstrip(".")
    cause = f"GitHub answered {answer.status} to {request}" + (f": {said}." if said else ".")
    if answer.status == 401:
        remedy = "The token is wrong or has expired. Set GH_TOKEN to a valid one, or run `gh auth login`."
    elif answer.status in (403, 404):
        remedy = f"The token needs `{need}` on this repository. In a workflow, add that under `permissions:`."
    elif answer.status >= 500:
        remedy = "Run again later: Thrice goes on from where it stopped."
    else:
        remedy = "Run `thrice doctor`; if it finds nothing, please report this."
    return GitHubError(cause, remedy, answer.status)
