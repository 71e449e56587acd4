import pytest

from tests.fake_github import CODERABBIT, CODEX, CONTRIBUTOR
from tests.harness import flag, review_cleanly


@pytest.fixture
def health(thrice):
    def notes():
        thrice.configure()
        thrice("sync")
        return [(note["kind"], note["reviewer"], note["count"]) for note in thrice.report()["health"]]

    return notes


def test_a_declared_count_is_held_against_what_was_parsed(gh, health):
    for declared in (1, 3):
        pr = gh.add_pull()
        review = gh.review(pr, f"**Actionable comments posted: {declared}**", by=CODERABBIT)
        gh.inline(pr, "_⚠️ Potential issue_\n\n**Close the socket.**\n\nIt leaks.", by=CODERABBIT, review=review)
    assert health() == [("count-mismatch", "coderabbit", 1)]


@pytest.mark.parametrize(
    ("body", "warns"),
    [
        ("**Actionable comments posted: 3**", False),
        ("<details>\n<summary>🧹 Nitpick comments (2)</summary>\n\n</details>", True),
    ],
)
def test_a_job_warns_of_a_misread_count_and_not_of_deleted_comments(gh, thrice, body, warns):
    gh.review(gh.add_pull(), body, by=CODERABBIT)
    thrice.configure()
    said = thrice("run").err
    assert "count-mismatch" in [note["kind"] for note in thrice.report()["health"]]
    assert ("declared" in said) == warns


def test_a_layout_that_nobody_knows_is_reported(gh, health):
    gh.review(gh.add_pull(), "<section><h6>Observations</h6><dl><dt>Sockets</dt><dd>They leak.</dd></dl></section>")
    assert health() == [("unknown-layout", "codex", 1)]


def test_a_reviewer_whose_findings_stop_is_reported(gh, health):
    flag(gh, "socket", 8, at=gh.ago(days=20))
    review_cleanly(gh, 3, at=gh.ago(days=10))
    assert health() == []
    review_cleanly(gh, 12)
    assert health() == [("silent-reviewer", "codex", 15)]


def test_a_person_who_stops_reviewing_is_no_fault(gh, thrice):
    for _ in range(8):
        gh.inline(gh.add_pull(at=gh.ago(days=20)), "The socket leaks here.", by=CONTRIBUTOR, at=gh.ago(days=20))
    review_cleanly(gh, 15)
    thrice.configure(reviewers={"members": True})
    thrice("sync")
    assert len(thrice.findings()) == 8
    assert thrice.report()["health"] == []


def test_an_occasional_reviewer_is_not_silent(gh, health):
    for days in range(60):
        pr = gh.add_pull(at=gh.ago(days=days))
        reviewer = CODEX if days >= 20 and days % 7 == 0 else CODERABBIT
        gh.inline(pr, "The socket leaks.", by=reviewer, at=gh.ago(days=days))
    assert health() == []


def test_places_that_gave_no_finding_are_reported_and_the_job_is_warned(gh, thrice, health):
    odds = "<details>\n<summary>Odds and ends</summary>\n\n- `shop/tax.py:41` — Round the tax once\n</details>"
    review = gh.review(gh.add_pull(), f"**Actionable comments posted: 0**\n\n{odds}", by=CODERABBIT)
    assert health() == [("unread-items", "coderabbit", 1)]
    warning = next(line for line in thrice("run").err.splitlines() if "gave no finding" in line)
    assert warning.endswith(f"#pullrequestreview-{review.id}")


def test_a_reviewer_whose_severities_stop_is_reported(gh, health):
    flag(gh, "socket", 6, at=gh.ago(days=5))
    for _ in range(2):
        gh.inline(gh.add_pull(), "**The socket leaks**", by=CODEX)
    assert health() == []
    gh.inline(gh.add_pull(), "**The socket leaks**", by=CODEX)
    assert health() == [("lost-severities", "codex", 3)]


def test_a_reviewer_that_only_skips_is_reported_until_it_reviews(gh, health):
    for days in (4, 3, 2):
        at = gh.ago(days=days)
        gh.comment(gh.add_pull(at=at), "You have reached your Codex usage limits.", by=CODEX, at=at)
    assert health() == [("only-skips", "codex", 3)]
    review_cleanly(gh)
    assert health() == []
