import pytest

from tests.fake_github import ACTIONS, CONTRIBUTOR, MAINTAINER, OUTSIDER
from thrice.github.issues import Issues


def discussion(gh, repository, issue):
    issues = Issues(repository)
    list(issues.pages(None, None, [issue.number]))
    gh.clear_log()
    return issues.discussion


def test_comments_come_with_the_issue_and_say_who_edited_them(gh, repository):
    issue = gh.add_issue(by=ACTIONS)
    gh.comment(issue, "untouched", by=OUTSIDER)
    gh.edit(gh.comment(issue, "x"), "own edit")
    gh.edit(gh.comment(issue, "x"), "another's edit", by=CONTRIBUTOR)
    gh.edit(gh.comment(issue, "x"), "a ghost's edit", by=None)

    comments = discussion(gh, repository, issue).on(issue.number)

    assert [(each.body, each.author.association, each.is_edited_by_other) for each in comments] == [
        ("untouched", "NONE", False),
        ("own edit", "MEMBER", False),
        ("another's edit", "MEMBER", True),
        ("a ghost's edit", "MEMBER", True),
    ]
    assert gh.requests == []


def test_only_our_own_reaction_or_reply_counts_as_an_answer(gh, repository):
    issue = gh.add_issue(by=ACTIONS)
    reacted, replied, forged = (gh.comment(issue, "/thrice rename X") for _ in range(3))
    before = discussion(gh, repository, issue)
    assert before.react(reacted.id)
    assert before.reply(issue.number, replied.id, "Not like that.")
    gh.react(forged, "+1", by=MAINTAINER)
    gh.comment(issue, f"<!-- thrice:reply v1 to={forged.id} -->", by=OUTSIDER)

    comments = discussion(gh, repository, issue).on(issue.number)[:3]

    assert [(each.has_our_reaction, each.has_our_reply) for each in comments] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_a_long_discussion_is_paged_only_when_its_older_part_is_wanted(gh, repository):
    issue = gh.add_issue(by=ACTIONS, at=gh.ago(days=9))
    for index in range(130):
        gh.comment(issue, str(index), at=gh.ago(days=5))
    held = discussion(gh, repository, issue)

    assert (len(held.on(issue.number, since=gh.ago(days=1))), gh.requests) == (100, [])
    assert [each.body for each in held.on(issue.number)] == list(map(str, range(130)))


@pytest.mark.parametrize("change", ["lock", "delete"])
def test_an_answer_that_cannot_be_given_is_no_failure(gh, repository, change):
    comment = gh.comment(issue := gh.add_issue(by=ACTIONS), "/thrice")
    held = discussion(gh, repository, issue)
    getattr(gh, change)(issue)
    assert (held.react(comment.id), held.reply(issue.number, comment.id, "No.")) == (False, False)


def test_without_graphql_any_edit_is_in_doubt(gh, repository):
    gh.graphql_enabled = False
    issue = gh.add_issue(by=ACTIONS)
    gh.comment(issue, "untouched")
    gh.edit(gh.comment(issue, "x", at=gh.ago(minutes=1)), "edited")
    assert [each.is_edited_by_other for each in discussion(gh, repository, issue).on(issue.number)] == [False, True]
