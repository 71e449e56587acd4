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
        "```suggestion\nclose()\n```",
        "nit: maybe\n```suggestion\nclose()\n```",
        "In commit 6e27ee8:\n```suggestion\nclose()\n```",
        "Concept ACK 6e27ee8b6",
        "LGTM입니다. 수고하셨습니다!",
        "看起来不错，辛苦了！",
        "Sieht gut aus, danke!",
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
        ("LGTMですが、ファイルを閉じてください。", "LGTMですが、ファイルを閉じてください。", None),
        ("Danke, aber der Test fehlt.", "Danke, aber der Test fehlt.", None),
        ("typo", "typo", None),
        ("这里没有关闭文件", "这里没有关闭文件", None),
    ],
)
def test_anything_else_is(body, title, severity):
    finding = inline(body, "ann", person=True)
    assert (finding.title, finding.severity) == (title, severity)


def test_an_approval_is_a_clean_review_and_the_conversation_is_not():
    assert read("LGTM", "ann", "body", person=True).status == "reviewed"
    assert read("The deploy is on Monday.", "ann", person=True).status == "other"
