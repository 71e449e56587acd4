"""Tools that post under any login, and so are known by their layout alone."""

import pytest

from tests.reviews.reading import BLOB, SHA, outline, read

FINISHED = (
    "**Claude finished @ann's task in 2m 3s** —— [View job](https://github.com/acme/shop/actions/runs/1)\n\n---\n"
)
MARKER = f"\n<!-- thrice:run v1 id=1 attempt=1 pr=2 sha={SHA} -->"
FREE_REVIEW = """### Code Review

- [x] Read the diff

### Summary

- Adds a cart, and fixes a critical bug.

### ✅ Strengths

1. **Clear names**: easy to follow.

### 🔴 Critical Issues

#### 1. Total ignores tax (`src/cart.py:40`)

**Issue:** The sum is net.

**Fix:**
1. Add the tax.
2. Round once.

#### 2. Session is shared

Two users see one cart.

### Minor suggestions

- **Unused import** in `src/app.py`
- Rename `x`.
  - It is a price.

**Nits (optional):**

**1. Stale comment**

It names the old flag.

### Security

- ✅ Input is escaped.
- The token is read from the environment.
- ⚠️ The cookie is not marked secure.

### Performance concerns

None.

### Recommendation

Fix the first two and merge.
"""


def test_free_markdown_is_read_by_its_outline():
    assert outline(read(FINISHED + FREE_REVIEW)) == [
        ("Total ignores tax (`src/cart.py:40`)", "critical", "src/cart.py", 40),
        ("Session is shared", "critical", None, None),
        ("Unused import in `src/app.py`", "low", "src/app.py", None),
        ("Rename `x`.", "low", None, None),
        ("Stale comment", "low", None, None),
        ("The cookie is not marked secure.", None, None, None),
    ]


def test_numbered_headings_right_under_the_review_are_findings():
    body = f"{FINISHED}## Review\n\n### 1. Total ignores tax\n\nIt is net.\n\n### 2. Good test coverage ✅\n\nNice."
    assert [finding.title for finding in read(body).findings] == ["Total ignores tax"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("Claude Code is working… <img src='s.gif'>\n\n[View job run](https://g.example)", "pending"),
        ("### Review\n\n- [ ] Read\n\n[View job run](https://g.example)", "pending"),
        ("**Claude encountered an error after 9s** —— [View job](https://g.example)", "skipped"),
        (FINISHED + "I'll analyze this and get back to you.", "other"),
        (FINISHED + "I've fixed the review's findings.\n\n### Issues\n\n- The total", "other"),
        (FINISHED + "### Review\n\nNo issues found.", "reviewed"),
        ("### Code review\n\nNo issues found. Checked for bugs.", "reviewed"),
        ("## PR Code Suggestions ✨\n\nNo code suggestions found for the PR.", "reviewed"),
        ("## PR Code Suggestions ✨\n\nPreparing suggestions...", "pending"),
        ("## 🤖 AI Agent: docs-sync\n\n### Issues\n\n- The README is stale", "other"),
        ("## 🤖 AI Agent: security-scanner\n\nNo security issues found.", "reviewed"),
        ("🚀 Preview deployed\n\n### Warnings\n\n- The bundle grew", "other"),
        ("No [P1] findings." + MARKER, "reviewed"),
        ("- [P1] None\n- [P2] No findings." + MARKER, "reviewed"),
        ("The review failed: the diff is too large." + MARKER, "skipped"),
    ],
)
def test_states_without_findings(body, status):
    parsed = read(body)
    assert (parsed.status, parsed.findings) == (status, ())
    assert parsed.layout is not None


def test_the_review_plugin_is_placed_by_its_links():
    body = f"""
        ### Code review

        Found 2 issues:

        1. The retry never stops (the guide says "bound retries")

        {BLOB}/src/job.py#L4-L9

        2. The cache ignores the locale

        {BLOB}/src/cache.py#L7-L8

        🤖 Generated with [Claude Code](https://c.example)
    """
    parsed = read(body)
    assert [(finding.path, finding.line) for finding in parsed.findings] == [("src/job.py", 4), ("src/cache.py", 7)]
    assert (parsed.findings[1].text, parsed.declared_here, parsed.commit) == ("The cache ignores the locale", 2, SHA)


def test_the_reviewer_guide_holds_focus_areas_and_a_security_concern():
    body = f"""
        ## PR Reviewer Guide 🔍

        #### (Review updated until commit https://github.com/acme/shop/commit/{SHA})

        <table>
        <tr><td>🧪&nbsp;<strong>No relevant tests</strong></td></tr>
        <tr><td>🔒&nbsp;<strong>Security concerns</strong><br><br>

        <strong>SQL injection:</strong><br> The query is built by hand.</td></tr>
        <tr><td>⚡&nbsp;<strong>Recommended focus areas for review</strong><br><br>

        <details><summary><a href='https://g.example/files#diff-ab12R4-R9'><strong>Race</strong></a>

        Two writers share a file.
        </summary>

        ```py
        write()
        ```

        </details>

        <a href='https://g.example/files#diff-ab12R20-R21'><strong>Leak</strong></a><br>The file stays open.

        </td></tr>
        </table>
    """
    parsed = read(body)
    assert [(finding.title, finding.text, finding.line) for finding in parsed.findings] == [
        ("SQL injection", "The query is built by hand.", None),
        ("Race", "Two writers share a file.", 4),
        ("Leak", "The file stays open.", 20),
    ]
    assert parsed.commit == SHA


def test_code_suggestions_leave_out_their_history():
    def row(title, impact):
        return (
            f"<tr><td rowspan=1>General</td>\n<td>\n\n<details><summary>{title}</summary>\n\n___\n\n"
            "**Check <code>ok</code> <br>first.**\n\n[src/a.py [4-9]](https://g.example)\n\n```diff\n-a\n```\n\n"
            "- [ ] **Apply / Chat**\n\n<details><summary>Suggestion importance[1-10]: 8</summary>\n\nWhy: so.\n\n"
            f"</details></details></td><td align=center>{impact}\n\n</td></tr>"
        )

    body = (
        "## PR Code Suggestions ✨\n\n<!-- abc1234 -->\n\n<table><thead><tr><td><strong>Category</strong></td></tr>"
        f"<tbody>{row('Check the result', 'High')}{row('✅ <s>Close it</s>', 'Low')}</tbody></table>\n\n"
        f"#### Previous suggestions\n<details><summary>Up to</summary><table>{row('Old', 'Low')}</table></details>"
    )
    parsed = read(body)
    assert outline(parsed) == [("Check the result", "high", "src/a.py", 4), ("Close it", "low", "src/a.py", 4)]
    assert [(finding.text, finding.addressed) for finding in parsed.findings] == [
        ("Check `ok` first.", False),
        ("Check `ok` first.", True),
    ]
    assert parsed.commit == "abc1234"


@pytest.mark.parametrize("person", [False, True])
def test_openhands_is_known_under_any_account(person):
    body = """
        Taste Rating: 🟡 Acceptable

        **[CRITICAL ISSUES]** (Must fix)
        - [src/core.py, Line 4] **Shared state**: Two carts use one list.

        [STYLE NOTES]
        - [src/app.py] Naming: `x` is a price.

        **[TESTING GAPS]**
        - None.

        **[RISK ASSESSMENT]**
        - [Overall PR] Risk: low

        **VERDICT:**
        - Worth merging

        _This review was written by an AI agent (OpenHands)._
    """
    assert outline(read(body, "ann", "body", person=person)) == [
        ("Shared state", "critical", "src/core.py", 4),
        ("Naming", "low", "src/app.py", None),
    ]


def test_a_qa_report_counts_only_its_issues():
    body = "## ❌ QA Report: FAIL\n\n### Evidence\n\n- [P2] case passes\n\n### Issues found\n\n- [P1] Login loops"
    assert outline(read(body)) == [("Login loops", "high", None, None)]


def test_ai_agent_sections_restart_their_numbers():
    body = """
        ## 🤖 AI Agent: code-reviewer

        ### 🔴 CRITICAL

        1. **Token is logged**
           - It is printed in `auth.py`.
           - **Action:** Remove it.

        ### 🟡 WARNING

        1. **No timeout**
        - **Recommendation:** Set one.

        ### 💡 Suggestions

        1. **Add types**

        ### Summary of Actions

        1. **CRITICAL**: Stop logging the token.
    """
    assert outline(read(body)) == [
        ("Token is logged", "critical", "auth.py", None),
        ("No timeout", "medium", None, None),
        ("Add types", "low", None, None),
    ]


@pytest.mark.parametrize("part", ["**{}:**", "#### {}", "### {}"])
def test_ai_agent_fix_steps_are_not_findings(part):
    issue, vector, fix = map(part.format, ("Issue", "Attack Vector", "Fix"))
    body = (
        f"## 🤖 AI Agent: security-scanner\n\n### 🟠 HIGH: Path is not checked\n\n{issue}\nIt may climb.\n\n"
        f"{vector}\nA crafted name.\n\n{fix}\n1. Resolve it.\n2. Compare it.\n\n"
        "### Summary of Findings\n\n1. HIGH: Path is not checked"
    )
    parsed = read(body)
    assert outline(parsed) == [("Path is not checked", "high", None, None)]
    assert "It may climb." in parsed.findings[0].text


@pytest.mark.parametrize("reviewer", ["github-actions", "codex", "gemini"])
def test_a_priority_list_from_anyone(reviewer):
    body = (
        "Findings:\n\n1. [P1] Retry never stops in `src/job.py:40`\n   It spins.\n   - [P3] Nested detail\n"
        "2. **[P2]** Cache ignores locale\n3. [P2 as P1] **Token is logged**: remove it\n\n"
        "A P1 would block this.\n\n> [P0] Quoted\n\n```\n[P0] Fenced\n```" + MARKER
    )
    parsed = read(body, reviewer)
    assert outline(parsed) == [
        ("Retry never stops in `src/job.py:40`", "high", "src/job.py", 40),
        ("Cache ignores locale", "medium", None, None),
        ("Token is logged", "high", None, None),
    ]
    assert parsed.findings[0].text.endswith("It spins. [P3] Nested detail")


@pytest.mark.parametrize("body", ["[P0] One\n[P7] Two", "### [P0] One\nWhy.\n### [P7] Two", "- P0: One\n- P7 — Two"])
def test_priorities_on_lines_headings_or_without_brackets(body):
    assert outline(read(body)) == [("One", "critical", None, None), ("Two", "low", None, None)]


def test_an_unknown_layout_is_read_and_flagged():
    body = "## Problems\n\n| Level | Where | What |\n|---|---|---|\n| High | `a.py:4` | The lock is never released |"
    parsed = read(body, "acme-review")
    assert (parsed.layout, outline(parsed)) == (None, [("The lock is never released", "high", "a.py", 4)])


def test_prose_that_may_hide_findings_is_flagged():
    assert read("No blockers, but the lock is never released.").layout is None
