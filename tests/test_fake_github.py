"""The fake behaves as GitHub is documented to, and agrees with GitHub's own schemas."""

import base64
import http.client
from datetime import UTC, datetime, timedelta

import github
import graphql
import pytest
import requests

from tests.fake_github import (
    ACTIONS,
    CODEX,
    COPILOT,
    MAINTAINER,
    OUTSIDER,
    FakeGitHub,
    Response,
    conformance,
    graph,
    rest,
)

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)
needs_schemas = pytest.mark.skipif(not conformance.FOLDER, reason="THRICE_TEST_SCHEMAS is not set")


class Api:
    def __init__(self, gh, token=None):
        self.gh, self.session = gh, requests.Session()
        self.session.trust_env = False
        self.session.headers["authorization"] = f"Bearer {token or gh.token}"

    def __call__(self, line, json=None, *, headers=None, **query):
        method, _, path = line.partition(" ")
        url = self.gh.url + (path if path == "/user" else f"/repos/{self.gh.repo}{path}")
        return self.session.request(method, url, json=json, params=query, headers=headers, allow_redirects=False)

    def get(self, path, **query):
        response = self(f"GET {path}", **query)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, **body):
        response = self(f"POST {path}", body)
        assert response.status_code == 201, response.text
        return response.json()

    def graphql(self, query, **variables):
        return self.session.post(self.gh.graphql_url, json={"query": query, "variables": variables}).json()

    def repository(self, selection):
        return self.graphql(f'{{ repository(owner: "acme", name: "shop") {{ {selection} }} }}')

    def select(self, selection):
        answer = self.repository(f"it: {selection}")
        assert "errors" not in answer, answer
        return answer["data"]["repository"]["it"]

    def commit(self, files, parent=None):
        entries = [{"path": path, "mode": "100644", "type": "blob", "content": text} for path, text in files.items()]
        base = {"base_tree": self.get(f"/git/commits/{parent}")["tree"]["sha"]} if parent else {}
        tree = self.post("/git/trees", tree=entries, **base)
        return self.post("/git/commits", message="Save", tree=tree["sha"], parents=[parent] if parent else [])["sha"]


@pytest.fixture
def gh():
    with FakeGitHub(now=NOW) as fake:
        yield fake


@pytest.fixture
def api(gh):
    client = Api(gh)
    with client.session:
        yield client


def column(rows, name):
    return [row[name] for row in rows]


def error_types(answer):
    return column(answer["errors"], "type")


# Transport and tokens


def test_the_date_header_follows_the_fake_clock(gh, api):
    gh.advance(days=1, seconds=5)
    assert api("GET").headers["date"] == "Wed, 11 Mar 2026 12:00:05 GMT"


def test_connections_are_kept_alive_until_the_fake_stops():
    with FakeGitHub() as gh:
        connection = http.client.HTTPConnection(gh.url.removeprefix("http://"))
        sockets = []
        for _ in range(2):
            connection.request("GET", "/repos/acme/shop", headers={"authorization": f"token {gh.token}"})
            connection.getresponse().read()
            sockets.append(connection.sock)
    assert sockets[0] is sockets[1]
    assert sockets[0].recv(1) == b""
    connection.close()


def test_pygithub_pages_and_queries_under_the_enterprise_layout():
    with FakeGitHub(web="https://git.example.com") as gh:
        for _ in range(35):
            gh.add_issue()
        auth = github.Auth.Token(gh.token)
        pauses = {"seconds_between_requests": 0, "seconds_between_writes": 0}
        with github.Github(base_url=gh.enterprise_url, auth=auth, **pauses) as client:
            urls = [issue.html_url for issue in client.get_repo(gh.repo).get_issues()]
            _, answer = client.requester.graphql_query("{ viewer { login } }", {})
    assert urls == [f"https://git.example.com/acme/shop/issues/{number}" for number in range(35, 0, -1)]
    assert answer["data"]["viewer"]["login"] == ACTIONS.login


def test_only_a_person_has_a_user(gh, api):
    assert api("GET /user").status_code == 403
    assert Api(gh, gh.token_for(MAINTAINER)).get("/user")["id"] == MAINTAINER.id
    assert Api(gh, "wrong")("GET /user").status_code == 401


@pytest.mark.parametrize(
    ("scope", "path"),
    [
        ("contents", "/contents/README.md"),
        ("issues", "/issues"),
        ("pull_requests", "/pulls/comments"),
        ("actions", "/actions/runs"),
    ],
)
def test_reading_needs_its_scope(gh, api, scope, path):
    assert api(f"GET {path}").status_code == 200
    gh.permit(**{scope: "none"})
    response = api(f"GET {path}")
    assert (response.status_code, response.json()["message"]) == (403, "Resource not accessible by integration")


def test_writing_needs_write_and_a_live_repository(gh, api):
    gh.permit(issues="read")
    assert api("POST /issues", {"title": "A"}).status_code == 403
    gh.permit(issues="write")
    gh.archived = True
    assert "archived" in api("POST /issues", {"title": "A"}).json()["message"]
    assert gh.issues == []


def test_the_log_does_not_take_a_query_for_a_write(gh, api):
    api.graphql("query Me { viewer { login } }")
    api.post("/issues", title="A")
    assert [request.line for request in gh.requests] == ["graphql Me", "POST /issues"]
    assert [(write.json, write.status, write.user) for write in gh.writes] == [({"title": "A"}, 201, ACTIONS)]


# Comments


def test_lists_come_in_pages_of_at_most_100(gh, api):
    pr = gh.add_pull()
    ids = [gh.inline(pr, "Finding").id for _ in range(130)]
    first = api("GET /pulls/comments", per_page=500)
    second = api.session.get(first.links["next"]["url"])
    assert [column(page.json(), "id") for page in (first, second)] == [ids[:100], ids[100:]]
    assert set(second.links) == {"prev", "first"}


def test_since_filters_on_the_time_of_update(gh, api):
    pr = gh.add_pull(at=gh.ago(days=9))
    edited, _ = (gh.comment(pr, body, at=gh.ago(days=5)) for body in ("Edited", "Old"))
    gh.comment(gh.add_issue(), "On an issue", at=gh.ago(days=1))
    gh.edit(edited, "Newest")
    rows = api.get("/issues/comments", since="2026-03-09T12:00:00Z", sort="updated", direction="desc")
    assert column(rows, "body") == ["Newest", "On an issue"]


def test_a_pending_review_appears_on_submit_with_its_old_times(gh, api):
    pr = gh.add_pull()
    review = gh.review(pr, "Summary", pending=True)
    gh.inline(pr, "Draft", review=review)
    gh.advance(hours=3)
    assert api.get("/pulls/comments") == api.get("/pulls/1/reviews") == []
    assert pr.updated_at == NOW

    gh.submit(review)
    assert column(api.get("/pulls/comments"), "updated_at") == ["2026-03-10T12:00:00Z"]
    assert api.get(f"/pulls/1/reviews/{review.id}")["submitted_at"] == "2026-03-10T15:00:00Z"
    assert pr.updated_at == gh.now


def test_an_inline_comment_has_its_own_review_and_remembers_its_commit(gh, api):
    pr = gh.add_pull(sha="a" * 40)
    comment = gh.inline(pr, "Finding", COPILOT)
    gh.push(pr, "b" * 40)
    row = api.get(f"/pulls/comments/{comment.id}")
    review = api.get(f"/pulls/1/reviews/{row['pull_request_review_id']}")
    assert (row["user"]["login"], row["original_commit_id"], row["commit_id"]) == ("Copilot", "a" * 40, "b" * 40)
    assert (review["user"]["login"], review["body"]) == (COPILOT.login, "")


def test_replies_name_the_first_comment_of_their_thread(gh, api):
    finding = gh.inline(gh.add_pull(), "Finding")
    last = gh.reply(gh.reply(finding, "Fixed"), "Thanks", CODEX)
    assert api.get(f"/pulls/comments/{last.id}")["in_reply_to_id"] == finding.id


def test_a_dump_is_served_up_to_now(gh, api):
    def row(id, anchor, **fields):
        user = {"login": CODEX.login, "id": CODEX.id, "type": "Bot"}
        return {"id": id, "html_url": f"https://github.com/a/b/pull/07#{anchor}", "user": user, "body": "B", **fields}

    rows = [
        row(1, "discussion_r1", path="a.py", line=None, created_at="2020-01-01T10:00:00Z"),
        row(2, "pullrequestreview-2", submitted_at="2020-01-01T10:00:05Z"),
        row(3, "issuecomment-3", created_at="2020-01-02T09:00:00Z", updated_at="2020-01-02T10:00:00Z"),
    ]
    gh.load_dump(rows, shift="now")
    assert column(api.get("/pulls/7/reviews/2/comments"), "created_at") == ["2026-03-09T12:00:00Z"]
    assert api.get("/issues/comments/3")["updated_at"] == "2026-03-10T12:00:00Z"
    assert api.get("/issues/7")["author_association"] == "MEMBER"
    assert gh.add_issue().number == 8


# Issues


def test_issues_pulls_and_discussions_share_numbers(gh, api):
    gh.add_pull()
    gh.burn_numbers(2)
    gh.close(api.post("/issues", title="A")["number"])
    assert column(api.get("/issues"), "number") == [1]
    rows = api.get("/issues", state="all")
    assert [(row["number"], "pull_request" in row) for row in rows] == [(4, False), (1, True)]


def test_issues_that_are_gone_or_locked_say_so(gh, api):
    moved, deleted, locked = gh.transfer(gh.add_issue()), gh.add_issue(), gh.lock(gh.add_issue())
    gh.delete(deleted)
    redirect = api(f"GET /issues/{moved.number}")
    assert redirect.status_code == 301
    assert api.session.get(redirect.headers["location"]).json()["repository_url"].endswith("acme/elsewhere")
    assert api(f"GET /issues/{deleted.number}").status_code == 410
    assert api(f"POST /issues/{locked.number}/comments", {"body": "Hello"}).status_code == 403
    assert column(api.get("/issues"), "number") == [locked.number]
    assert error_types(api.repository("a: issue(number: 1) { id } b: issue(number: 2) { id }")) == ["NOT_FOUND"] * 2


def test_disabled_issues_are_gone(gh, api):
    gh.add_issue()
    gh.has_issues = False
    assert api("GET /issues/1").status_code == api("POST /issues", {"title": "A"}).status_code == 410
    assert api.get("")["has_issues"] is api.select("hasIssuesEnabled") is False


@pytest.mark.parametrize(("title", "body", "status"), [(256, 65536, 201), (257, 1, 422), (1, 65537, 422), (0, 1, 422)])
def test_titles_and_bodies_have_limits(api, title, body, status):
    assert api("POST /issues", {"title": "t" * title, "body": "b" * body}).status_code == status


def test_labels_are_unique_and_dropped_without_push_access(gh, api):
    api.post("/labels", name="thrice", color="aabbcc")
    assert column(api("POST /labels", {"name": "Thrice"}).json()["errors"], "code") == ["already_exists"]
    assert column(api.post("/issues", title="A", labels=["thrice"])["labels"], "color") == ["aabbcc"]
    assert Api(gh, gh.token_for(OUTSIDER)).post("/issues", title="B", labels=["thrice"])["labels"] == []


def test_closing_and_reopening_leave_a_timeline(gh, api):
    original, issue = gh.add_issue(), gh.close(gh.add_issue(), "not_planned")
    assert api("PATCH /issues/2", {"state": "open"}).json()["state_reason"] == "reopened"
    api("PATCH /issues/2", {"state": "closed", "state_reason": "duplicate", "duplicate_issue_id": original.id})
    assert api.select(
        f"""issue(number: {issue.number}) {{
          plain: stateReason  stateReason(enableDuplicate: true)  duplicateOf {{ number }}
          timelineItems(last: 2, itemTypes: [REOPENED_EVENT, CLOSED_EVENT]) {{
            nodes {{ ... on ReopenedEvent {{ actor {{ login }} }} ... on ClosedEvent {{ stateReason }} }}
          }}
        }}"""
    ) == {
        "plain": "NOT_PLANNED",
        "stateReason": "DUPLICATE",
        "duplicateOf": {"number": original.number},
        "timelineItems": {"nodes": [{"actor": {"login": "github-actions"}}, {"stateReason": "DUPLICATE"}]},
    }


def test_lists_lag_but_look_ups_do_not(gh, api):
    def listed():
        return len(api.get("/issues")), api.select("issues(first: 9) { totalCount }")["totalCount"]

    gh.issue_lag = 30
    api.post("/issues", title="A")
    assert listed() == (0, 0)
    assert api.get("/issues/1")["title"] == api.select("issue(number: 1) { title }")["title"] == "A"
    gh.advance(30)
    assert listed() == (1, 1)


# Runs


def test_a_rerun_keeps_its_earlier_attempt_until_the_run_expires(gh, api):
    run = gh.add_run(gh.add_pull(), conclusion="failure")
    gh.advance(hours=1)
    gh.rerun(run)
    latest, first = api.get(f"/actions/runs/{run.id}"), api.get(f"/actions/runs/{run.id}/attempts/1")
    assert (latest["run_attempt"], latest["conclusion"], latest["run_started_at"]) == (2, None, "2026-03-10T13:00:00Z")
    assert (first["run_attempt"], first["conclusion"], first["updated_at"]) == (1, "failure", "2026-03-10T12:00:00Z")
    gh.expire(run)
    assert api(f"GET /actions/runs/{run.id}").status_code == 404


def test_a_run_does_not_name_a_forked_or_merged_pull(gh, api):
    for pr in (gh.add_pull(), gh.add_pull(OUTSIDER, fork=True), gh.merge(gh.add_pull())):
        gh.add_run(pr)
    runs = api.get("/actions/workflows/review.yml/runs")["workflow_runs"]
    assert [column(run["pull_requests"], "number") for run in runs] == [[], [], [1]]
    assert runs[1]["head_repository"]["full_name"] == "outsider/shop"


@pytest.mark.parametrize(
    ("created", "count"),
    [("2026-03-09", 1), (">2026-03-08", 2), ("<=2026-03-09", 2), ("2026-03-08T12:00:01Z..2026-03-10", 2)],
)
def test_runs_are_filtered_by_creation(gh, api, created, count):
    for days in range(3):
        gh.add_run(started=gh.ago(days=days))
    assert api.get("/actions/runs", created=created)["total_count"] == count


def test_a_filtered_list_of_runs_stops_at_1000(gh, api):
    for _ in range(1001):
        gh.add_run()
    assert api.get("/actions/runs", per_page=100, page=11, created=">2026-01-01") == {
        "total_count": 1001,
        "workflow_runs": [],
    }
    assert len(api.get("/actions/runs", per_page=100, page=11)["workflow_runs"]) == 1


# Files


def test_a_large_file_has_empty_content_but_is_served_raw(gh, api):
    data = b"x" * (2**20 + 1)
    gh.put_file("data/big.jsonl", data, "archive")
    (entry,) = api.get("/contents/data", ref="archive")
    assert api.get("/contents/data/big.jsonl", ref="archive")["content"] == ""
    assert base64.b64decode(api.get(f"/git/blobs/{entry['sha']}")["content"]) == data
    raw = api("GET /contents/data/big.jsonl", ref="archive", headers={"accept": "application/vnd.github.raw+json"})
    assert raw.content == data
    assert api("GET /contents/data/big.jsonl").status_code == 404


def test_objects_have_the_ids_that_git_gives_them(gh, api):
    gh.permit(contents="write")
    blob = api.post("/git/blobs", content="hello\n")["sha"]
    entries = [{"path": path, "mode": "100644", "type": "blob", "sha": blob} for path in ("a/b", "a.txt")]
    assert blob == "ce013625030ba8dba906f756967f9e9ca394464a"
    assert api.post("/git/trees", tree=entries)["sha"] == "165480a8ee00d9b2e7f603ad75e7357811d78720"


def test_a_ref_update_is_a_compare_and_swap(gh, api):
    gh.permit(contents="write")
    root = api.commit({"a/1": "one"})
    api.post("/git/refs", ref="refs/heads/data", sha=root)
    assert api("POST /git/refs", {"ref": "refs/heads/data", "sha": root}).status_code == 422

    winner, loser = api.commit({"a/2": "two"}, root), api.commit({"a/3": "three"}, root)
    assert [api("PATCH /git/refs/heads/data", {"sha": sha}).status_code for sha in (winner, loser)] == [200, 422]
    assert column(api.get("/git/trees/data", recursive=1)["tree"], "path") == ["a", "a/1", "a/2"]
    assert gh.forced_updates == []

    api("PATCH /git/refs/heads/data", {"sha": loser, "force": True})
    assert (gh.files("data"), gh.forced_updates) == ({"a/1": b"one", "a/3": b"three"}, ["heads/data"])


def test_a_branch_rule_refuses_ref_writes(gh, api):
    gh.permit(contents="write")
    gh.branch_rule = "ruleset"
    response = api("POST /git/refs", {"ref": "refs/heads/data", "sha": api.commit({"a": "one"})})
    assert response.status_code == 422
    assert response.json()["message"].startswith("Repository rule violations found")
    assert gh.history("data") == []


# GraphQL


def test_nodes_give_editors_and_partial_data(gh, api):
    pr = gh.add_pull()
    edited, ghostly, deleted = gh.inline(pr, "A"), gh.review(pr, "B", None), gh.comment(pr, "C")
    gh.edit(edited, "Changed", MAINTAINER)
    gh.delete(deleted)
    answer = api.graphql(
        "query($ids: [ID!]!) { nodes(ids: $ids) { ... on Comment { author { __typename login } editor { login } } } }",
        ids=[edited.node_id, ghostly.node_id, deleted.node_id],
    )
    assert answer["data"]["nodes"] == [
        {"author": {"__typename": "Bot", "login": "chatgpt-codex-connector"}, "editor": {"login": "maintainer"}},
        {"author": None, "editor": None},
        None,
    ]
    assert [(error["type"], error["path"]) for error in answer["errors"]] == [("NOT_FOUND", ["nodes", 2])]


def test_a_cursor_keeps_its_place_when_the_list_changes(gh, api):
    def page(after):
        order = "orderBy: {field: UPDATED_AT, direction: DESC}"
        selection = "nodes { number } pageInfo { endCursor hasNextPage }"
        return api.select(f"pullRequests(first: 2, after: {after}, {order}) {{ {selection} }}")

    for days in (4, 3, 2, 1):
        gh.add_pull(at=gh.ago(days=days))
    first = page("null")
    gh.add_pull()
    second = page(f'"{first["pageInfo"]["endCursor"]}"')
    assert column(first["nodes"] + second["nodes"], "number") == [4, 3, 2, 1]
    assert [part["pageInfo"]["hasNextPage"] for part in (first, second)] == [True, False]


def test_graphql_refuses_what_github_refuses(gh, api):
    assert error_types(api.repository("issues(first: 101) { totalCount }")) == ["EXCESSIVE_PAGINATION"]
    assert error_types(api.repository("issues { nodes { id } }")) == ["MISSING_PAGINATION_BOUNDARIES"]
    assert error_types(api.graphql("query($i: [ID!]!) { nodes(ids: $i) { id } }", i=["x"] * 101)) == ["ARGUMENT_LIMIT"]
    gh.permit(pull_requests="none")
    assert error_types(api.repository("pullRequests(first: 1) { totalCount }")) == ["FORBIDDEN"]
    gh.graphql_enabled = False
    assert api.graphql("{ viewer { login } }")["status"] == "404"


def test_graphql_has_its_own_budget_of_points(gh, api):
    gh.rate_limit(3, "graphql")
    api.select("issues(first: 100) { nodes { labels(first: 5) { totalCount } timelineItems(last: 5) { totalCount } } }")
    assert gh.budget("graphql").remaining == 1
    api.select("hasIssuesEnabled")
    assert error_types(api.repository("hasIssuesEnabled")) == ["RATE_LIMITED"]
    assert (gh.requests[-1].status, gh.budget().remaining) == (200, 1000)


# Faults


@pytest.mark.parametrize("applied", [False, True])
def test_a_failed_write_may_have_been_applied(gh, api, applied):
    gh.fail("POST /issues", applied=applied)
    gh.drop("POST /labels", applied=applied)
    assert api("POST /issues", {"title": "A"}).status_code == 502
    with pytest.raises(requests.ConnectionError):
        api("POST /labels", {"name": "a"})
    assert len(gh.issues) == len(gh.labels) == applied


def test_faults_are_matched_and_counted(gh, api):
    gh.fail("GET /issues*", 503, skip=1, times=2)
    gh.fail("graphql Second")
    assert [api(line).status_code for line in ["GET", *["GET /issues"] * 4]] == [200, 200, 503, 503, 200]
    answers = [api.graphql(f"query {name} {{ viewer {{ login }} }}") for name in ("First", "Second")]
    assert ["data" in answer for answer in answers] == [True, False]


def test_the_primary_limit_runs_out_and_resets(gh, api):
    gh.rate_limit(1, reset_in=90, status=429)
    assert api("GET").headers["x-ratelimit-remaining"] == "0"
    refused = api("GET")
    assert (refused.status_code, int(refused.headers["x-ratelimit-reset"])) == (429, NOW.timestamp() + 90)
    gh.advance(timedelta(seconds=90))
    assert api("GET").headers["x-ratelimit-remaining"] == "999"


@pytest.mark.parametrize(("seconds", "header"), [(7, "7"), (None, None)])
def test_a_secondary_limit_may_say_when_to_retry(gh, api, seconds, header):
    gh.secondary_limit(retry_after=seconds)
    response = api("GET")
    assert (response.status_code, response.headers.get("retry-after")) == (403, header)
    assert "secondary rate limit" in response.json()["message"]


def test_a_callback_can_be_a_competing_writer(gh, api):
    gh.before("POST /issues", lambda _: Api(gh).post("/issues", title="Rival"))
    api.post("/issues", title="Ours")
    assert [issue.title for issue in gh.issues] == ["Rival", "Ours"]


def test_an_error_in_a_callback_is_raised_at_the_end():
    with pytest.raises(ZeroDivisionError), FakeGitHub() as gh:
        gh.after("*", lambda _: 1 / 0)
        Api(gh)("GET")


# GitHub's schemas


def test_every_route_answers(gh):
    """With THRICE_TEST_SCHEMAS, this puts a success of every route before the checker."""
    api = Api(gh, gh.token_for(MAINTAINER))
    pr, head = gh.add_pull(), gh.history()[0]
    inline, comment, run = gh.inline(pr, "Finding"), gh.comment(pr, "Hello"), gh.add_run(pr)
    api.post("/labels", name="a label")
    api.post("/issues", title="A", labels=["a label"])
    api.post("/issues/2/comments", body="Hello")
    blob, commit = api.post("/git/blobs", content="A")["sha"], api.commit({"a/b": "A"}, head.sha)
    api.post("/git/refs", ref="refs/heads/data", sha=head.sha)
    api("PATCH /git/refs/heads/data", {"sha": commit})
    api("PATCH /issues/2", {"state": "closed", "body": "B"})
    api(f"PATCH /issues/comments/{comment.id}", {"body": "Bye"})
    api.post(f"/issues/comments/{comment.id}/reactions", content="+1")
    review = f"/pulls/1/reviews/{inline.review.id}"
    for path in (
        *("", "/user", "/labels/a label", "/issues", "/issues/2", "/issues/2/comments"),
        *("/issues/comments", f"/issues/comments/{comment.id}", "/pulls/comments", f"/pulls/comments/{inline.id}"),
        *("/pulls/1/comments", "/pulls/1/reviews", review, f"{review}/comments"),
        *("/actions/runs", "/actions/workflows/review.yml/runs"),
        *(f"/actions/runs/{run.id}", f"/actions/runs/{run.id}/attempts/1"),
        *("/contents/", "/contents/README.md", "/branches/data", "/collaborators/maintainer/permission"),
        *("/git/ref/heads/data", f"/git/blobs/{blob}", "/git/trees/data"),
    ):
        api.get(path)
    assert {request.route for request in gh.requests if request.status < 300} == {route.name for route in rest.ROUTES}


def outline(schema):
    """Each fact that a schema states, as a line."""
    for name, kind in schema.type_map.items():
        yield f"{name} is a {type(kind).__name__}"
        yield from (f"{name} has {value}" for value in getattr(kind, "values", ()))
        yield from (f"{name} may be {member}" for member in getattr(kind, "types", ()))
        yield from (f"{name} implements {interface}" for interface in getattr(kind, "interfaces", ()))
        for field_name, field in getattr(kind, "fields", {}).items():
            yield f"{name}.{field_name}: {field.type}"
            for argument_name, argument in getattr(field, "args", {}).items():
                default = argument.ast_node and argument.ast_node.default_value
                default = default and graphql.print_ast(default)
                yield f"{name}.{field_name}({argument_name}: {argument.type} = {default})"


@needs_schemas
def test_the_graphql_subset_agrees_with_github():
    ours = set(outline(graph.schema()))
    assert "Issue.stateReason(enableDuplicate: Boolean = false)" in ours
    assert ours - set(outline(conformance.real_graphql())) == set()


def spoil_an_answer(api, **changes):
    api.gh.add_issue()
    vars(api.gh.add_issue(at=api.gh.ago(days=1))).update(changes)
    api("GET /issues")


@needs_schemas
@pytest.mark.parametrize(
    ("offend", "complaint"),
    [
        (lambda api: api("GET /issue"), "not an operation"),
        (lambda api: api("PUT /issues"), "not an operation"),
        (lambda api: api("GET /issues/first"), "not an operation"),
        (lambda api: api("GET /issues", status="all"), "no parameter 'status'"),
        (lambda api: api("GET /issues", state="any"), "'any' is not one of"),
        (lambda api: api("GET /issues", since="2026-03-10"), "not a 'date-time'"),
        (lambda api: api("POST /issues"), "needs a body"),
        (lambda api: api("POST /issues", {"body": "B"}), "'title' is a required"),
        (lambda api: api("POST /issues", {"title": "A", "label": []}), "'label' was unexpected"),
        (lambda api: api.repository("hasIssues"), "Cannot query field 'hasIssues'"),
        (lambda api: spoil_an_answer(api, locked="no"), "answered 200.*locked"),
        (lambda api: spoil_an_answer(api, state_reason="bored"), "answered 200.*state_reason"),
    ],
)
def test_the_checker_can_fail(offend, complaint):
    with pytest.raises(AssertionError, match=complaint), FakeGitHub() as gh:
        offend(Api(gh))


@needs_schemas
def test_a_test_may_script_a_malformed_success(gh, api):
    gh.before("GET /issues", lambda _: Response(200, {"not": "a list"}))
    assert api.get("/issues") == {"not": "a list"}
    assert gh.violations == []
