import pytest

from tests.reviews.reading import inline, read


@pytest.mark.parametrize(
    "body",
    [
        "LGTM",
        "Looks good to me, thanks! 🚀",
        "Nice cleanup @ann :tada:",
        "Thanks for taking care of the migration.",
        "I love how small the parser became!",
        "+1",
        "Same here",
        "LGTM overall, just a few nits inline.",
        "@codex review the locking",
        "/retest",
        "> Why is this public?\n\nDone",
        "![party](https://g.example/p.gif)",
    ],
)
@pytest.mark.parametrize("surface", ["inline", "body"])
def test_chat_is_no_finding(body, surface):
    parsed = read(body, "ann", surface, person=True)
    assert (parsed.findings, parsed.layout) == ((), "person")


@pytest.mark.parametrize(
    ("body", "title", "severity"),
    [
        ("nit: this name hides a builtin", "this name hides a builtin", "low"),
        ("Thanks! The file is never closed.", "The file is never closed.", None),
        ("Nice, but this should be bounded.", "Nice, but this should be bounded.", None),
        ("Is this tested?", "Is this tested?", None),
        ("No tests", "No tests", None),
        ("typo", "typo", None),
        ("这里没有关闭文件", "这里没有关闭文件", None),
        ("```suggestion\nclose()\n```", "Suggested change", None),
    ],
)
def test_anything_else_is(body, title, severity):
    finding = inline(body, "ann", person=True)
    assert (finding.title, finding.severity) == (title, severity)


def test_an_approval_is_a_clean_review_and_the_conversation_is_not():
    assert read("LGTM", "ann", "body", person=True).status == "reviewed"
    assert read("The deploy is on Monday.", "ann", person=True).status == "other"
