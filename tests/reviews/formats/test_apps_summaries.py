"""Review bodies and conversation comments of the known apps."""

import pytest

from tests.reviews.reading import BLOB, SHA, outline, read


@pytest.mark.parametrize(
    ("reviewer", "body", "status", "declared"),
    [
        ("codex", "### 💡 Codex Review\n\nHere are some automated review suggestions.", "reviewed", None),
        ("codex", "Codex Review: Didn't find any major issues. Bravo.", "reviewed", None),
        ("codex", "You have reached your Codex usage limits for code reviews.", "skipped", None),
        ("codex", "**Summary**\n* [P1] Fixed the leak.\n\n[View task →](https://c.example)", "other", None),
        ("copilot", "Copilot reviewed 2 out of 2 changed files and generated 3 comments.", "reviewed", 3),
        ("copilot", "Copilot reviewed 2 out of 2 changed files and generated no new comments.", "reviewed", 0),
        ("copilot", "## Pull request overview\n\nShows an error when the review failed.", "reviewed", None),
        ("copilot", "Copilot wasn't able to review any files in this pull request.", "skipped", None),
        ("copilot", "Copilot encountered an error and was unable to review this pull request.", "skipped", None),
        ("gemini", "## Code Review\n\nI found a critical issue with the quota.", "reviewed", None),
        ("gemini", "## Summary of Changes\n\nHello! I'm currently reviewing this.", "other", None),
        ("gemini", "> [!WARNING]\n> You have reached your daily quota limit.", "skipped", None),
        (
            "cursor",
            "<!-- BUGBOT_REVIEW -->\nBugbot has reviewed your changes and found 2 potential issues.",
            "reviewed",
            2,
        ),
        ("cursor", "✅ Bugbot reviewed your changes and found no new issues!", "reviewed", 0),
        ("greptile", "<sub>4 files reviewed, 2 comments</sub>", "reviewed", 2),
        ("greptile", "<h2>Greptile Overview</h2>\n\n## Critical Issues\n\n1. [P1] A repeat", "reviewed", None),
        ("greptile", "<!-- greptile-status -->\nToo many files changed for review.", "skipped", None),
        ("claude", "**Code review skipped** — your limit was reached.", "skipped", None),
        (
            "claude",
            "One bug.\n\n<details>\n<summary>Extended reasoning...</summary>\n\n## Bugs\n- A b\n</details>",
            "reviewed",
            None,
        ),
        ("qodo", "<h3>Code Review by Qodo</h3>\n\n<code>🐞 Bugs (0)</code>", "reviewed", None),
        (
            "qodo",
            "<h3>Code Review by Qodo</h3>\n\n<h3>Looking for bugs?</h3>Check back in a few minutes.",
            "pending",
            None,
        ),
        ("qodo", "<h3>PR Summary by Qodo</h3>\n\nAdds a cart.", "other", None),
        ("sourcery", "Hey - I've reviewed your changes and they look great!", "reviewed", None),
        ("sourcery", "Sorry @ann, your pull request is larger than the review limit.", "skipped", None),
        ("sourcery", "## Reviewer's Guide\n\nAdds a cart.", "other", None),
        ("devin", "**Devin Review** found 2 potential issues.", "reviewed", 2),
        ("devin", "## ✅ Devin Review: No Issues Found", "reviewed", 0),
        (
            "cubic",
            '**2 issues found** across 3 files\n\n```\n<violation location="a:1">P1: A</violation>\n```',
            "reviewed",
            2,
        ),
        ("ellipsis", "👍 Looks good to me! Reviewed everything up to abc1234 in 9 seconds.", "reviewed", None),
        ("graphite", "This stack of pull requests is managed by Graphite.", "other", None),
        ("seer", "## Suspect Issues\n\n- **TypeError** in `cart`", "other", None),
    ],
)
def test_a_summary_has_a_status_but_no_findings(reviewer, body, status, declared):
    parsed = read(body, reviewer, "body")
    assert (parsed.status, parsed.declared_inline, parsed.findings) == (status, declared, ())
    assert parsed.layout is not None


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_codex_findings_in_a_body_follow_their_links(gap):
    def finding(place, badge, title):
        return f"{BLOB}/{place}{gap}**<sub><sub>![{badge} Badge](b)</sub></sub>  {title}**\n\nWhy.\n\n"

    body = "### 💡 Codex Review\n\n" + finding("a.py#L4-L9", "P1", "One") + finding("b%20c.py#L7", "P3", "Two")
    parsed = read(body + "<details> <summary>About Codex in GitHub</summary>\n\nHelp.\n</details>", "codex", "body")
    assert outline(parsed) == [("One", "high", "a.py", 4), ("Two", "low", "b c.py", 7)]
    assert ([finding.text for finding in parsed.findings], parsed.commit) == (["Why.", "Why."], SHA)


@pytest.mark.parametrize(
    ("reviewer", "body", "commit"),
    [
        ("codex", "Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** `abc1234def`", "abc1234def"),
        ("greptile", "<h3>Greptile Summary</h3>\n\n<sub>Last reviewed commit: abc1234</sub>", "abc1234"),
        ("greptile", "<h3>Greptile Summary</h3>\n\nReverts commit abc1234.", None),
        ("github-actions", "1. [P1] Commit abc1234 broke the build", None),
    ],
)
def test_the_commit_comes_from_a_field_and_never_from_prose(reviewer, body, commit):
    assert read(body, reviewer).commit == commit


@pytest.mark.parametrize("heading", ["Comments suppressed due to low confidence", "Suppressed comments"])
def test_copilot_suppressed_comments_survive_a_fence_in_the_quoted_file(heading):
    body = f"""
        Copilot reviewed 1 out of 1 changed files in this pull request and generated no comments.

        <details>
        <summary>{heading} (2)</summary>

        **docs/a.md:4**
        * P1 (docs): The count is wrong.
        ```
        ```sh
        make
        ```
        ```
        **docs/a.md:4**
        * The link is dead.
        ```
        text
        ```
        </details>
    """
    parsed = read(body, "copilot", "body")
    assert outline(parsed) == [
        ("The count is wrong.", "high", "docs/a.md", 4),
        ("The link is dead.", None, "docs/a.md", 4),
    ]
    assert (parsed.declared_here, parsed.findings[0].text) == (2, "The count is wrong.")


def test_copilot_counts_what_it_missed_before_and_not_its_links_to_threads():
    body = """
        <!-- ccr-overview-v2 -->

        ### 🟡 Changes recommended

        <details>
        <summary><strong>Resolved since last review (1)</strong></summary>

        - <img src="h.png" alt="High severity"> [Old one](#discussion_r1)
        </details>

        <details>
        <summary><strong>Previously missed (1)</strong></summary>

        <details>
        <summary><picture><img src="m.png" alt="Medium severity"></picture> Timer never stops</summary>

        `src/\u200bclock.ts:12`

        Clear it.
        </details>
        </details>
    """
    parsed = read(body, "copilot", "body")
    assert outline(parsed) == [("Timer never stops", "medium", "src/clock.ts", 12)]
    assert parsed.findings[0].text == "Clear it."


def test_gemini_findings_that_it_could_not_post():
    body = """
        ## Code Review

        <details>
        <summary>I am having trouble creating individual review comments. Click here.</summary>

        ### src/a.py (4-9)

        ![high](h.svg)

        The lock is never released.

        ### b.py (2)

        ![low](l.svg)

        Unused import.
        </details>
    """
    assert outline(read(body, "gemini", "body")) == [
        ("The lock is never released.", "high", "src/a.py", 4),
        ("Unused import.", "low", "b.py", 2),
    ]


def test_greptile_takes_a_missing_line_from_the_prompt():
    body = """
        <details>
        <summary>Additional Comments (2)</summary>

        **`a.py`**
        **Copied helper**: It exists twice:

        1. `b.py`

        <details><summary>Prompt To Fix With AI</summary>

        `````markdown
        Line: 4:9
        **`a.py`**
        `````
        </details>

        ---

        **`c.py`**
        style: Unused import.

        </details>
    """
    assert outline(read(body, "greptile")) == [
        ("Copied helper", None, "a.py", 4),
        ("Unused import.", None, "c.py", None),
    ]


def test_greptile_comments_outside_the_diff():
    body = f"""
        <h3>Greptile Summary</h3>

        <!-- greptile_failed_comments -->
        <details><summary><h3>Comments Outside Diff (1)</h3></summary>

        1. `uv.lock`, line 4-9 ([link]({BLOB}/uv.lock#L4-L9))

           <a href="#"><img alt="P1" src="p1.svg"></a> **Lock file is stale**

           Regenerate it.

        </details>
    """
    assert outline(read(body, "greptile")) == [("Lock file is stale", "high", "uv.lock", 4)]


def test_sourcery_feedback_counts_but_its_repeats_do_not():
    body = """
        Hey - I've found 1 security issue, 2 other issues, and left some high level feedback:

        **Security issues**:
        - The shell is called with user input. ([link](https://g.example))

        **General comments**:
        - `src/cart.py` rounds twice.
        - The cache has no bound.

        <details>
        <summary>Prompt for AI Agents</summary>

        ## Individual Comments
        - A repeat
        </details>
    """
    parsed = read(body, "sourcery", "body")
    assert outline(parsed) == [
        ("`src/cart.py` rounds twice.", None, "src/cart.py", None),
        ("The cache has no bound.", None, None, None),
    ]
    assert parsed.declared_inline == 3


def test_qodo_folds_take_the_severity_of_the_image_above():
    body = f"""
        <h3>Code Review by Qodo</h3>

        <img src="a.png" alt="Action required">

        <details>
        <summary>  1.  <code>pay</code> skips the lock <code>🐞 Bug</code> <code>≡ Correctness</code></summary>

        > <details open>
        ><summary>Description</summary>
        ><br/>
        >
        ><pre>
        >Two <b><i>payments</i></b> can
        >race.
        ></pre>
        ></details>

        > <details open>
        ><summary>Code</summary>
        >
        ><code>[src/pay.py[R4-9]](https://g.example)</code>
        ></details>

        </details>

        <img src="r.png" alt="Remediation recommended">

        <details>
        <summary>  2.  <s>Price is a float</s> <code>✓ Resolved</code></summary>
        </details>

        <!-- https://github.com/acme/shop/commit/{SHA} -->
    """
    parsed = read(body, "qodo")
    assert outline(parsed) == [
        ("`pay` skips the lock", "high", "src/pay.py", 4),
        ("Price is a float", "medium", None, None),
    ]
    assert [(finding.text, finding.addressed) for finding in parsed.findings] == [
        ("Two payments can race.", False),
        ("", True),
    ]
    assert parsed.commit == SHA


@pytest.mark.parametrize(
    ("state", "status"), [("Completed", "reviewed"), ("Running", "pending"), ("Failed", "skipped")]
)
def test_codex_activity_table(state, status):
    body = f"<!-- codex-pull-request-review-summary -->\n\n| 📝 **Code Review** | ✅ **{state}** | `abc1234` |"
    parsed = read(body, "codex")
    assert (parsed.status, parsed.commit) == (status, "abc1234")
