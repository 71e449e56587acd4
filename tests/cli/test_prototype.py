import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
ROUNDS = [
    {"round": 1, "findings": ["[P1] The token leaks into the log", "[P2] Re-export the helper"]},
    {"round": 2, "findings": ["**[P1]** Secrets are exposed"], "occurred_at": "2019-01-01T00:00:00Z"},
    {"round": 2, "findings": ["[P2 as P1] Redact the credential", "[P1] The refresh token is never used"]},
    {"round": 3, "occurred_at": "pending"},
    {"round": 4, "findings": ["[P2] pipefail is not set"], "occurred_at": "2026-01-01"},
]


@pytest.fixture
def script(tmp_path):
    (tmp_path / "archive.jsonl").write_text("\n".join(map(json.dumps, ROUNDS)))

    def run(name, *arguments, stdin="", code=0):
        command = [sys.executable, SCRIPTS / f"{name}.py", *arguments]
        ran = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True)
        assert ran.returncode == code, ran.stderr
        return ran.stdout or ran.stderr

    return run


def data(output):
    for_people, _, text = output.partition("\n---\n")
    assert for_people
    return json.loads(text)


def test_detect_counts_rounds_with_no_window(script):
    found = data(script("detect-recurring-pattern", "archive.jsonl", "--threshold", "2"))
    assert found["threshold"] == 2
    assert [
        (each["topic"], each["recurrence_count"], each["rounds"], each["recommended_action"], len(each["examples"]))
        for each in found["recommendations"]
    ] == [
        ("credential-redaction", 2, [1, 2], "mechanism", 3),
        ("auth-lifecycle", 1, [2], "target", 1),
        ("shell-semantics", 1, [4], "target", 1),
    ]


@pytest.mark.parametrize(
    ("review", "threshold", "crossed"),
    [
        ("1. [P1] Another secret is printed", "3", ["credential-redaction"]),
        ("1. [P1] Another secret is printed", "2", []),
        ("## Review\n\n1. **[P1]** Secrets are exposed\n", "3", []),
        ("No [P1] findings about any secret.", "3", []),
    ],
    ids=["crosses", "crossed before", "replayed", "clean"],
)
def test_analyze_reports_only_a_new_crossing(script, tmp_path, review, threshold, crossed):
    (tmp_path / "review.md").write_text(review)
    found = data(script("analyze-latest-review", "archive.jsonl", "review.md", "--threshold", threshold))
    assert found == {"newly_crossed": [{"topic": topic, "recommended_action": "mechanism"} for topic in crossed]}


def test_parse_prints_only_the_list(script):
    review = "## Review\n\n1. **[P1]** Retry never stops\n\nP2 is fine.\n"
    assert json.loads(script("parse-review-findings", stdin=review)) == ["**[P1]** Retry never stops"]


def test_a_review_past_the_limits_is_one_message(script):
    assert "cannot be read" in script("parse-review-findings", stdin="1. [P1] x\n" * 40_000, code=2)


def test_a_missing_archive_is_one_message(script):
    assert script("detect-recurring-pattern", "nowhere.jsonl", code=2).startswith("error: There is no archive")


@pytest.mark.parametrize(
    ("text", "warns"), [("The socket leaks.\n", True), (" \n", False), ("1. [P1] It leaks", False)]
)
def test_parse_warns_when_text_gives_nothing(text, warns):
    command = [sys.executable, SCRIPTS / "parse-review-findings.py"]
    ran = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    assert ("gave no findings" in ran.stderr) == warns
    assert json.loads(ran.stdout) == (["[P1] It leaks"] if "P1" in text else [])
