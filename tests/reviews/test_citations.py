import pytest

from thrice.reviews.citations import cites_guideline
from thrice.reviews.parse import parse


@pytest.mark.parametrize(
    "text",
    [
        'As per coding guidelines, "Wrap every error".',
        "Our style guide wants braces here.",
        "This goes against the repository's testing guidelines.",
        "Per `docs/CONTRIBUTING.md`, each flag needs a test.",
        "This violates CLAUDE.md.",
        "AGENTS.md explicitly forbids default exports.",
        "Please [use](https://github.com/example/shop/blob/main/doc/coding-style.md#braces) braces.",
        "According to the project rules, handlers return a result.",
        "**Rule Used:** Never log tokens ([source](https://example.com/1))",
        "**Context Used:** Context from `dashboard` - CLAUDE.md",
        "P2: Rule violated: **No raw SQL**",
        "1\\. Raw SQL in a handler <code>📘 Rule violation</code>",
        "<sup>Triggered by project rule: Database access</sup>",
        "<sup>This comment was generated because it violated a code review rule: mrule_1.</sup>",
        "*Spotted by Diamond (based on [custom rules](https://example.com))*",
        "AGENTS.md reference: AGENTS.md:L10-L12",
    ],
)
def test_a_written_rule_is_recognised_however_it_is_cited(text):
    assert cites_guideline(text)


@pytest.mark.parametrize(
    "text",
    [
        "As per PEP 8 guidelines, imports go first.",
        "This violates the WCAG guidelines on contrast.",
        "According to the Google style guide, this needs a docstring.",
        "The convention elsewhere in this file is camelCase.",
        "Based on learnings, the cache is optional.",
        "There is a typo in CONTRIBUTING.md.",
        "Update AGENTS.md to mention the new command.",
        "The firewall rule used here is too wide.",
    ],
)
def test_standards_customs_and_mere_mentions_are_not_the_teams_guideline(text):
    assert not cites_guideline(text)


def cited(body, reviewer):
    return [finding.cites_guideline for finding in parse(body, surface="inline", reviewer=reviewer).findings]


def test_a_citation_that_is_stripped_from_the_text_still_marks_its_own_finding():
    first = "_Potential issue_\n\n**Wrap the error.**\n\nIt is bare. As per coding guidelines, `Wrap errors`."
    second = "_Potential issue_\n\n**Close the file.**\n\nIt leaks."
    assert cited(f"{first}\n\n---\n\n{second}", "coderabbit") == [True, False]


def test_a_footer_counts_and_code_does_not():
    assert cited("Wrap the error.\n\nAGENTS.md reference: AGENTS.md:L3", "codex") == [True]
    assert cited("Wrap the error.\n\n```\n// per our style guide\n```", "codex") == [False]
