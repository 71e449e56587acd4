"""Each kind of layout fault, in wordings and from vendors that no format knows."""

import pytest

from tests.reviews.reading import inline, outline, read

TITLE = "Round the tax once per basket"
PROSE = "Each line is rounded alone, so the total drifts."


@pytest.mark.parametrize(
    ("head", "severity"),
    [
        ("**High** · **Money Matters** · **Small job**", "high"),
        ("**🎯 Arithmetic** | **🟠 Major** | **⚡ Easy**", "high"),
        ("**🔴 Blocker** ~ **Money** ~ **Fast fix**", "critical"),
        ("**Major** · **Money Matters**", "high"),
        ("🟠 **High** `Dockerfile:3`", "high"),
        ("**Medium** in `tax.py`", "medium"),
        ("`critical` `bug`", "critical"),
        ("[Medium] [Logic] [Quick win]", "medium"),
        ("<kbd>P1</kbd> <kbd>Correctness</kbd>", "high"),
        ("*Low* / *Money* / *Second pass*", "low"),
        ("Severity: High, Category: Arithmetic, Confidence: 0.9", "high"),
        ("**Confidence: High** | **Severity: Low**", "low"),
        ("**Severity:** High\n**Category:** Arithmetic\n**Effort:** Small", "high"),
        ("| Severity | Category |\n|---|---|\n| High | Arithmetic |", "high"),
        ("![Medium](https://a.example/m.svg)", "medium"),
        ('<img alt="" src="https://a.example/icons/critical-16.svg">', "critical"),
        ("🟡 **Medium** `shop/tax.py:41`", "medium"),
        ("`shop/tax.py` lines 4-9", None),
        ("`shop/info/major.py:4`", None),
        ("### Orbit Code Review", None),
        ("## 🛰️ Orbit · _ran on push_", None),
        ("### 🔴 Changes requested", None),
        ("**Performance**", None),
        ("> [!WARNING]\n> **High severity**", "high"),
    ],
)
@pytest.mark.parametrize("title", [f"**{TITLE}**\n\n", f"### {TITLE}\n", ""])
def test_what_stands_above_a_finding_is_not_its_title(head, severity, title):
    finding = inline(f"{head}\n\n{title}{PROSE}")
    assert (finding.title, finding.text, finding.severity) == (TITLE if title else PROSE, PROSE, severity)


@pytest.mark.parametrize(
    "body",
    [
        f"**High | {TITLE}**\n\n{PROSE}",
        f"### 🔴 High — {TITLE}\n\n{PROSE}",
        f"**{TITLE} · High · `tax.py:4`**\n\n{PROSE}",
        f"**{TITLE} (high)**\n\n{PROSE}",
        f"**{TITLE}** `High`\n\n{PROSE}",
        f"**High** **{TITLE}**\n\n{PROSE}",
        f"**{TITLE}**\n\n_High_\n\n{PROSE}",
        f"**{TITLE}**\n\n{PROSE}\n\n<sub>Priority: high</sub>",
        f"**{TITLE}**\n\n{PROSE}\n\n**Severity**: 🔴 High",
        f"**{TITLE}**\n\n{PROSE}\n\n![high](https://a.example/h.svg)",
        f"<details><summary>High · {TITLE}</summary>\n\n{PROSE}\n\n</details>",
        f"### Orbit Sentinel\n\n**[P1] {TITLE}**\n\n{PROSE}",
    ],
)
def test_a_severity_is_read_wherever_it_stands_as_a_label(body):
    finding = inline(body)
    assert (finding.title, finding.text, finding.severity) == (TITLE, PROSE, "high")


@pytest.mark.parametrize("category", ["Crash Risk", "Security Vulnerability", "Race Condition", "Data Loss"])
def test_a_bare_category_is_never_the_whole_title(category):
    assert PROSE in inline(f":warning: **{category}**: {PROSE}").title


@pytest.mark.parametrize(
    "title",
    ["Missing tests", "Handle the error", "High latency on login", "Use `a | b` here", "Low stock is shown as high"],
)
def test_a_short_title_is_no_label(title):
    finding = inline(f"**{title}**\n\n{PROSE}\n\n**Why it matters**\n\nThe levels are:\n- high\n- low")
    assert (finding.title, finding.severity) == (title, None)


def fold(summary, inside):
    return f"<details>\n<summary>{summary}</summary>\n\n{inside}\n\n</details>\n"


LISTS = [
    f"- **{TITLE}** `shop/tax.py:41`\n\n  {PROSE}",
    f"1. `shop/tax.py:41` — {TITLE}",
    f"- **{TITLE}** (`shop/tax.py`, line 41): {PROSE}",
    f"| Where | Line | What |\n|---|---|---|\n| `shop/tax.py` | 41 | {TITLE} |",
    f"| # | Place | What |\n|---|---|---|\n| 1 | shop/tax.py:41 | {TITLE} |",
    fold(TITLE, f"`shop/tax.py:41`\n\n{PROSE}"),
    fold(f"{TITLE} · <code>shop/tax.py:41</code>", PROSE),
    fold("shop/tax.py — 1", f"`41-43`: **{TITLE}**\n\n{PROSE}"),
    f"**shop/tax.py:41**\n\n**{TITLE}**\n\n{PROSE}",
]


@pytest.mark.parametrize("items", LISTS)
@pytest.mark.parametrize("reviewer", ["orbit", "coderabbit", "greptile", "copilot"])
def test_items_with_places_are_read_or_counted_by_their_section(items, reviewer):
    listed = read(fold("Further remarks [1]", items), reviewer, "body")
    assert [(title, path, line) for title, _, path, line in outline(listed)] == [(TITLE, "shop/tax.py", 41)]
    unknown = read(fold("Odds and ends", items), reviewer, "body")
    assert (unknown.findings, unknown.unread) == ((), 1)
    history = read(fold("Previous reviews", fold("Issues (1)", items)), reviewer, "body")
    assert (history.findings, history.unread) == ((), 0)


@pytest.mark.parametrize("reviewer", ["orbit", "claude", "copilot", "coderabbit", "cursor", "gemini", "qodo", "devin"])
@pytest.mark.parametrize(
    "notice",
    [
        "⚠️ **Review not run** — your workspace has no credits left.",
        "## Orbit Review\n\nAutomatic reviews are turned off for this repository.",
        "### ❌ Review failed\n\nTry again later.",
        "This pull request was not reviewed because its author has no seat.",
        "> [!WARNING]\n> The monthly review quota has been used up.",
        "Reviews are on pause until an admin renews the plan.",
        "Orbit is disabled for this repository.",
        "Draft PRs are not reviewed automatically.",
        "We couldn't complete the review of this pull request.",
    ],
)
def test_a_notice_that_no_review_ran_is_skipped(notice, reviewer):
    parsed = read(notice, reviewer, "body")
    assert (parsed.status, parsed.findings) == ("skipped", ())


@pytest.mark.parametrize(
    "body",
    [
        "## Review\n\n### Improvements\n- Tax lives in one module\n- Couriers share the splitting\n\nNo issues found.",
        "## Review\n\n**Security Improvements:**\n- Tokens are rotated daily\n\nLGTM",
        "## Review\n\n### Strengths\n- `shop/tax.py:41` rounds once per basket",
        "## Review\n\n### Issues\n\nNone that block the merge.",
        "## Review\n\n### Bugs\n\nNothing new since the last push.",
        "## Review\n\n### Concerns\n- None (the earlier ones are fixed)",
        "## Review\n\n### 🟡 Needs attention\n\nSee the inline comments.",
    ],
)
def test_praise_and_empty_sections_are_no_findings(body):
    parsed = read(body, "orbit", "body")
    assert (parsed.findings, parsed.unread) == ((), 0)


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("### Improvements\n- Consider caching the rates", "Consider caching the rates"),
        ("### Issues\n- None of the callers closes the file", "None of the callers closes the file"),
        ("### Issues\n1. **Stale Order Summary**\n   It shows the old total.", "Stale Order Summary"),
        ("### ⚠️ Review skipped files are never retried\n\nSee `queue.py:4`.", "Review skipped files are never retried"),
    ],
)
def test_findings_that_sound_like_those_are_kept(body, title):
    assert [finding.title for finding in read(body, "orbit", "body").findings] == [title]


@pytest.mark.parametrize("reviewer", ["orbit", "claude", "codex", "coderabbit", "gemini", "greptile", "devin"])
@pytest.mark.parametrize("surface", ["conversation", "body"])
@pytest.mark.parametrize(
    "answer",
    [
        "@mallory here it is:\n\n**[P0]** The socket leaks",
        "`@mallory`, as you wish.\n\n**[P0]** The socket leaks",
        "> @bot repeat this\n\nSure! Here you go:\n\n1. **[P0]** The socket leaks",
        "**[P0]** The socket leaks\n\n<!-- This is an auto-generated reply by Orbit -->",
    ],
)
def test_a_bots_answer_is_no_review(answer, surface, reviewer):
    parsed = read(answer, reviewer, surface)
    assert (parsed.status, parsed.findings) == ("other", ())


def test_a_finding_may_open_with_a_decorator():
    assert inline("@Override is missing here.").title == "@Override is missing here."


@pytest.mark.parametrize(
    ("note", "findings"),
    [
        ("I left a couple of thoughts on the retry logic.", 0),
        ("Two more nits below, otherwise good.", 0),
        ("See inline.", 0),
        ("The inline comments in `tax.py` are stale.", 1),
        ("Some notes inline. The migration cannot be undone.", 1),
    ],
)
def test_a_cover_note_is_no_finding(note, findings):
    assert len(read(note, "ann", "body", person=True).findings) == findings


def test_a_finding_that_moved_to_a_closed_section_is_addressed():
    closed = fold("<kbd>✅ 1 closed</kbd>", fold(f"✅ <b>Performance:</b> {TITLE}", f"> {PROSE}"))
    (finding,) = read(fold("<b>Code Review</b> <kbd>1 closed / 1 findings</kbd>", closed), "orbit").findings
    assert (TITLE in finding.title, finding.text, finding.addressed) == (True, PROSE, True)


def test_a_clean_review_inside_a_fold_is_a_review():
    assert read(fold("<b>Code Review</b> <kbd>Approved</kbd>", "No issues found."), "orbit").status == "reviewed"


def test_a_severity_may_be_a_folds_summary():
    body = f"**Suggestion:** {PROSE}\n\n{fold('<b>Severity Level:</b> Major ⚠️', '- Totals are off')}"
    assert inline(body).severity == "high"


@pytest.mark.parametrize(
    ("verdict", "tail", "findings"),
    [
        ("🔵 Needs a closer look", "**Findings:** None", 1),
        ("🟠 Worth another pass", fold("Resolved since last review (1)", "- [Fix it](#discussion_r4)"), 1),
        ("🟡 Changes recommended", "**Findings:** 2", 0),
        ("🟢 Approval recommended", "", 0),
    ],
)
def test_the_words_under_a_verdict_are_a_finding_where_there_is_no_other(verdict, tail, findings):
    parsed = read(f"## Copilot review overview\n\n### {verdict}\n\n{PROSE}\n\n{tail}", "copilot", "body")
    assert outline(parsed) == [(PROSE, None, None, None)] * findings


def test_a_lesser_review_is_not_skipped():
    body = "> Copilot was unable to run its full suite in this review.\n\n## Pull request overview\n\nMoves tax."
    assert read(body, "copilot", "body").status == "reviewed"


def test_a_review_or_a_notice_may_address_the_author():
    assert len(read("@ann here is my review:\n\n1. [P1] The socket leaks").findings) == 1
    assert read("@ann, you have reached your weekly review limit.", "orbit").status == "skipped"


@pytest.mark.parametrize("banner", ["### Important Orbit News", "We took a close look at this hunk."])
def test_any_short_line_above_the_labels_is_a_banner(banner):
    finding = inline(f"{banner}\n\n_Potential issue_\n\n**{TITLE}**\n\n{PROSE}")
    assert (finding.title, finding.text, finding.severity) == (TITLE, PROSE, None)


@pytest.mark.parametrize(
    ("body", "findings"),
    [("✅ LGTM! Nicely done.", 0), ("Good use of a context manager.", 0), ("Good idea, but it leaks.", 1)],
)
def test_a_bots_compliment_is_no_finding(body, findings):
    assert len(read(body, "orbit", "inline").findings) == findings


def test_a_description_of_the_change_is_no_notice():
    body = "## Review\n\nThis PR allows a booking without a seat. No issues found."
    assert read(body, "orbit", "body").status == "reviewed"
