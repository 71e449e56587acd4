from tests.reviews.reading import outline, read
from thrice.settings import Format

ACME = Format(
    reviewer="acme-review",
    finding=r"^>> (?P<severity>\w+) (?P<path>\S+):(?P<line>\w+) (?P<title>.+)",
    severities={"S1": "critical"},
    clean="All clear",
    skipped="Out of coins",
)


def test_settings_describe_a_layout():
    body = ">> S1 a.py:4 Lock **leaks**\nRelease it.\n```\n>> S1 x.py:1 Fenced\n```\n>> minor b.py:end Typo"
    parsed = read(body, "acme-review", formats=[ACME])
    assert outline(parsed) == [("Lock leaks", "critical", "a.py", 4), ("Typo", "low", "b.py", None)]
    assert parsed.findings[0].text == "Release it."


def test_clean_and_skipped_patterns():
    assert read("All clear", "acme-review", formats=[ACME]).status == "reviewed"
    assert read("Out of coins", "acme-review", formats=[ACME]).status == "skipped"


def test_a_layout_applies_only_to_its_reviewer():
    assert read(">> S1 a.py:4 Lock leaks", "other-review", formats=[ACME]).findings == ()


def test_a_pattern_without_groups_titles_a_finding_by_its_first_sentence():
    parsed = read("!! It leaks. Close it.", "acme", formats=[Format(reviewer="acme", finding="^!!")])
    assert outline(parsed) == [("It leaks.", None, None, None)]
