import pytest

from tests.fake_github import CODERABBIT, CODEX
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


def test_a_layout_that_nobody_knows_is_reported(gh, health):
    gh.review(gh.add_pull(), "<section><h6>Observations</h6><dl><dt>Sockets</dt><dd>They leak.</dd></dl></section>")
    assert health() == [("unknown-layout", "codex", 1)]


def test_a_reviewer_whose_findings_stop_is_reported(gh, health):
    flag(gh, "socket", 8, at=gh.ago(days=20))
    review_cleanly(gh, 3, at=gh.ago(days=10))
    assert health() == []
    review_cleanly(gh, 12)
    assert health() == [("silent-reviewer", "codex", 15)]


def test_an_occasional_reviewer_is_not_silent(gh, health):
    for days in range(60):
        pr = gh.add_pull(at=gh.ago(days=days))
        reviewer = CODEX if days >= 20 and days % 7 == 0 else CODERABBIT
        gh.inline(pr, "The socket leaks.", by=reviewer, at=gh.ago(days=days))
    assert health() == []
