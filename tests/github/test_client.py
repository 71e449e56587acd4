import pytest
import requests
import responses

from thrice.errors import GitHubError, RateLimitError
from thrice.github import client
from thrice.github.client import Client

DATE = {"Date": "Sun, 01 Mar 2026 12:00:00 GMT"}
EPOCH = 1772366400


@pytest.fixture
def server():
    with responses.RequestsMock() as mock:
        yield mock


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(client, "sleep", slept.append)
    return slept


@pytest.fixture
def api(dead_end, waits):
    return Client(dead_end, "token", lambda _: None)


@pytest.mark.parametrize("failure", [{"status": 502}, {"body": requests.Timeout()}, {"body": "<html>"}])
def test_a_read_is_tried_again(server, api, dead_end, failure):
    server.get(f"{dead_end}/x", **failure)
    server.get(f"{dead_end}/x", json=[1])
    assert api.get("/x", "issues: read").data == [1]


def test_a_create_is_sent_once(server, api, dead_end):
    server.post(f"{dead_end}/issues", status=502)
    with pytest.raises(GitHubError) as raised:
        api.write("POST", "/issues", {}, "issues: write", repeatable=False)
    assert (len(server.calls), raised.value.is_transient) == (1, True)


def test_writes_are_a_second_apart(server, api, dead_end, waits):
    server.post(f"{dead_end}/issues", json={})
    for _ in range(3):
        api.write("POST", "/issues", {}, "issues: write", repeatable=False)
    assert waits == [1, 1]


@pytest.mark.parametrize(
    ("status", "headers", "wait"),
    [
        (403, {"retry-after": "7"}, 7),
        (403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(EPOCH + 30)}, 31),
        (429, {}, 60),
    ],
)
def test_a_short_rate_limit_is_waited_out(server, api, dead_end, waits, status, headers, wait):
    server.get(f"{dead_end}/x", status=status, headers=DATE | headers, json={"message": "API rate limit exceeded"})
    server.get(f"{dead_end}/x", json={})
    api.get("/x", "issues: read")
    assert waits == [wait]


@pytest.mark.parametrize("seconds", ["100", "3000"])
def test_waits_are_bounded(server, api, dead_end, waits, seconds):
    server.get(f"{dead_end}/x", status=429, headers={"retry-after": seconds})
    with pytest.raises(RateLimitError, match="Run again later"):
        api.get("/x", "issues: read")
    assert sum(waits) <= client.TOTAL_WAIT


def test_a_partial_answer_is_a_failure(server, api, dead_end):
    server.post(f"{dead_end}/graphql", json={"data": {"a": None}, "errors": [{"message": "Something went wrong"}]})
    with pytest.raises(GitHubError, match="Something went wrong"):
        api.query("{a}", "issues: read")


def test_a_private_fork_does_not_fail_the_query(server, api, dead_end):
    error = {"type": "FORBIDDEN", "path": ["repository", "n1", "headRepository"]}
    data = {"repository": {"n1": {"headRepository": None}}}
    server.post(f"{dead_end}/graphql", json={"data": data, "errors": [error]})
    assert api.query("{a}", "pull-requests: read") == data


def test_the_clock_is_githubs(server, api, dead_end):
    server.get(f"{dead_end}/x", json={}, headers=DATE)
    api.get("/x", "issues: read")
    assert api.now.timestamp() == EPOCH
