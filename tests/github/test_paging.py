"""Every list and query gets through a GitHub that gives up on large pages."""

from collections import Counter

import pytest

from tests.fake_github import ACTIONS, CODEX
from tests.harness import WORKFLOW, flag
from thrice.github.paging import get_all


@pytest.mark.parametrize("status", [502, 504, 200])
def test_a_run_shrinks_each_page_at_once_and_loses_nothing(gh, thrice, status):
    thrice.configure(reviewers={"workflows": [WORKFLOW]})
    for comment in flag(gh, "socket", 25, at=gh.ago(hours=2)):
        pr = comment.thread
        gh.edit(comment, comment.body + " ", at=gh.ago(hours=1))
        gh.comment(pr, f"1. [P1] The mutex is held\n\n{gh.add_run(pr).marker(pr)}", by=ACTIONS)
        gh.add_issue()
    for _ in range(105):
        gh.review(pr, "", by=CODEX)
    gh.advance(minutes=1)
    gh.too_slow("graphql" if status == 200 else "*", above=20, status=status)

    thrice("run")

    assert (len(thrice.findings()), len(gh.issues)) == (50, 27)
    failed = [each for each in gh.requests if each.status > 500 or (each.is_graphql and not each.response.json["data"])]
    assert {"graphql Pulls", "graphql MoreReviews", "graphql Editors", "graphql Issues"} <= {r.line for r in failed}
    assert max(Counter(repr((each.line, each.query, each.json)) for each in failed).values()) == 1


def test_a_list_keeps_its_place_when_it_shrinks_half_way(gh, repository):
    issue = gh.add_issue()
    ids = [gh.comment(issue, "Me too.").id for _ in range(150)]
    gh.fail("GET /issues/*", skip=1)
    gh.fail("GET /issues/*", skip=2)
    items = get_all(repository.client, f"{repository.path}/issues/{issue.number}/comments", "issues: read")
    assert [item["id"] for item in items] == ids
    assert [request.query["per_page"] for request in gh.requests[1:6]] == ["100", "100", "20", "20", "4"]


@pytest.mark.parametrize(("retry_after", "waited"), [(17, 17), (None, 60)])
def test_a_secondary_limit_with_status_200_is_waited_out_and_shrinks_nothing(gh, thrice, retry_after, waited):
    began = gh.now
    gh.secondary_limit("graphql Pulls", retry_after, status=200)
    thrice("sync")
    assert (gh.now - began).total_seconds() == waited
    assert [each.json["variables"]["size"] for each in gh.requests if each.line == "graphql Pulls"] == [50, 50]
