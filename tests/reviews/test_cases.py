"""Invented comments in reviewers' newer layouts, read through the command line."""

import json
from pathlib import Path

import pytest
import yaml

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_case(thrice, name):
    expected = EXPECTED[name]
    thrice.configure(**yaml.safe_load((CASES / expected["settings"]).read_text()) if "settings" in expected else {})
    thrice("import", "--any-bot", CASES / f"{name}.jsonl")
    findings = thrice.findings()
    assert len(findings) == expected["findings"], expected["about"]
    for field, key in (("severity", "severities"), ("outcome", "outcomes")):
        if key in expected:
            assert [finding[field] for finding in findings] == expected[key]
    for words, finding in zip(expected.get("title_has", ()), findings, strict=False):
        assert words in finding["title"]
        assert "·" not in finding["title"]
    if "status" in expected:
        assert [record["status"] for record in thrice.records("review")] == [expected["status"]]
