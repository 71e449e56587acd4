import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reviews.reading import inline, read
from thrice.reviews.apps import KNOWN_APPS
from thrice.reviews.limits import MAX_CHARACTERS
from thrice.reviews.parse import Unparsable, parse

# fmt: off
PIECES = [
    "\n", "\n\n", " ", "word ", "Close it. ", "**", "`", "```", "```diff\n", "> ", "- ", "1. ", "## ", "---", "|",
    "[P1] ", "Issues", "<details>", "</details>", "<summary>", "</summary>", "<sub>", "</sub>", "<!--", "-->",
    "<tr><td>", "<br>",
    "[a](https://a.example)", "![P1 Badge](a)", "_⚠️ Potential issue_", "`4-9`: ", "Nitpick comments (1)", "a.py (1)",
    "**Claude finished**", "## PR Reviewer Guide", "Code Review by Qodo", "[CRITICAL ISSUES]", "🤖 AI Agent: review",
    "<!-- DESCRIPTION START -->", "Hey - I've found 1 issue:", "&#0;", "\x1b[31m", "\ud800", "🔴",
]
# fmt: on
bodies = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map("".join)
readers = st.fixed_dictionaries(
    {
        "reviewer": st.sampled_from([app.name for app in KNOWN_APPS] + ["github-actions"] * 5),
        "surface": st.sampled_from(["inline", "body", "conversation"]),
        "person": st.sampled_from([False, False, False, True]),
    }
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("See [the *guide*](https://a.example) or https://b.example/x.", "See the guide or ."),
        ("Keep `a*b*c` and `https://a.example`", "Keep `a*b*c` and `https://a.example`"),
        ("Use <code>a &lt; b</code> &amp; <b>stop</b>", "Use `a < b` & stop"),
        ("Return Optional<User> from a <details> tag", "Return `Optional<User>` from a `<details>` tag"),
        ("Edit __init__.py under docs/**/api", "Edit __init__.py under `docs/**/api`"),
        ("A **broken bold and a ` tick", "A broken bold and a tick"),
        ("Hidden <!-- note --> text\x1b\u202e", "Hidden text"),
        ("Prose\n---\nMore", "Prose More"),
        ("Do this: ```suggestion\nclose()\n```", "Do this:"),
    ],
)
def test_text_is_plain_prose(body, text):
    assert inline(body).text == text


@pytest.mark.parametrize(
    ("body", "title", "severity"),
    [
        ("P1 (docs): Use e.g. `a. b` here. Then stop.", "Use e.g. `a. b` here.", "high"),
        ("P2 accuracy: The count is off.", "The count is off.", "medium"),
        ("P1 backlog rows are stale.", "P1 backlog rows are stale.", None),
        ("High latency follows. It is a P0.", "High latency follows.", None),
        ("**Never** call this twice.", "Never call this twice.", None),
        ("**Issues:**\n\n- The name is misspelt.", "The name is misspelt.", None),
        ("`" + "a" * 300 + "`", "`" + "a" * 117 + "`…", None),
        ("word " * 40, "word " * 23 + "word…", None),
        ("word " * 22 + "`a long code span`", "word " * 21 + "word…", None),
    ],
)
def test_untitled_prose_is_titled_by_its_first_sentence(body, title, severity):
    finding = inline(body)
    assert (finding.title, finding.severity) == (title, severity)


def test_an_inline_finding_is_where_github_says():
    finding = inline("[P1] Unlike `b.py:9`, this leaks.", path="a.py", line=4)
    assert (finding.path, finding.line) == ("a.py", 4)


def test_an_empty_body_is_no_review():
    assert read("", "copilot", "body").status == "other"


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("a" * (MAX_CHARACTERS + 1), "characters"),
        ("<details>" * 40, "levels"),
        (">" * 100, "levels"),
        ("- " * 100 + "a", "levels"),
        ("[a](" * 16_000, "steps"),
        ("- [P1] a\n" * 1_001, "findings"),
    ],
    ids=["size", "folds", "quotes", "lists", "work", "findings"],
)
def test_a_comment_past_a_limit_is_refused(body, limit):
    with pytest.raises(Unparsable, match=limit):
        read(body)


def test_the_largest_ordinary_review_is_within_the_limits():
    item = (
        "1. [P2] **Close `file`**: it [leaks](https://a.example) when `read` fails, so *wrap* it in a guard and test.\n"
    )
    count = 65_536 // len(item)
    assert len(read(item * count).findings) == count


@seeded
@given(bodies, readers)
def test_any_text_gives_storable_findings(body, reader):
    parsed = parse(body, **reader)
    assert parsed.status == "reviewed" or not parsed.findings
    for finding in parsed.findings:
        assert 0 < len(finding.title.strip()) <= 200 and len(finding.text) <= 2_000
        assert not re.search("[\x00-\x1f\ud800-\udfff]", finding.title + finding.text)


@seeded
@given(bodies, readers)
def test_line_endings_and_the_run_marker_change_nothing(body, reader):
    body = body.replace("\r", "")
    marked = body.replace("\n", "\r\n") + "\r\n<!-- thrice:run v1 id=1 attempt=1 pr=1 sha=a -->"
    assert parse(marked, **reader) == parse(body, **reader)


@seeded
@given(st.permutations(["[P0] Lock leaks", "[P1] **Token** is logged", "[P3] Typo in `a.py:4`"]))
def test_reordering_a_list_gives_the_same_findings(items):
    def findings(lines):
        return set(read("\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))).findings)

    assert findings(items) == findings(sorted(items))
    assert len(findings(items)) == 3
