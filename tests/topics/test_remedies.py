import json
import tomllib
from xml.etree import ElementTree

import pytest
import yaml

from thrice.topics.catalogue import load
from thrice.topics.catalogue.tools import TOOLS
from thrice.topics.remedies import remedies_for


def languages(kind, paths):
    return [remedy.language for remedy in remedies_for(kind, paths)]


@pytest.mark.parametrize(
    ("kind", "paths"),
    [
        (None, ["a.py"]),
        ("no-such-kind", ["a.py"]),
        ("stale-comment", ["a.py"]),
        ("unused-import", []),
        ("unused-import", [""]),
        ("unused-import", ["a.rb"]),
        ("unpinned-action", ["compose.yml"]),
    ],
)
def test_nothing_is_suggested_without_a_rule_for_the_evidence(kind, paths):
    assert remedies_for(kind, paths) == ()


def test_the_three_most_frequent_languages_come_in_order():
    paths = ["a.py"] * 3 + ["a.go"] * 5 + ["a.rs"] * 4 + ["a.java"] * 2
    assert languages("unused-variable", iter(paths)) == ["Go", "Rust", "Python"]


def test_each_language_gets_a_place_before_any_gets_two():
    assert languages("null-dereference", ["a.ts", "b.ts", "a.go", "a.py"]) == ["TypeScript", "Go", "Python"]


def test_a_stray_language_is_ignored():
    assert languages("unused-variable", ["a.go"] * 3 + ["a.py"]) == ["Go"]
    assert languages("unused-variable", ["a.rb"] * 30 + ["a.py"] * 2) == []


@pytest.mark.parametrize(
    ("kind", "path", "tool"),
    [
        ("unpinned-action", ".github/workflows/ci.yml", "zizmor"),
        ("unpinned-action", "setup/action.yaml", "zizmor"),
        ("image-bloat", "web/Dockerfile.dev", "hadolint"),
        ("undeclared-dependency", "go.mod", "go mod tidy"),
        ("code-fence-language", "README.MD", "markdownlint"),
        ("typo", "a.rb", "codespell"),
    ],
)
def test_files_are_known_by_name_and_place(kind, path, tool):
    assert [remedy.tool for remedy in remedies_for(kind, [path])] == [tool]


def test_a_command_for_two_languages_is_given_once():
    assert [remedy.tool for remedy in remedies_for("formatting", ["a.js", "a.ts"])] == ["Prettier"]


def test_ruff_preview_is_turned_on_only_for_rules_that_need_it():
    assert "preview = true" in remedies_for("text-encoding", ["a.py"])[0].snippet
    assert remedies_for("unused-import", ["a.py"])[0].snippet == '[tool.ruff.lint]\nextend-select = ["F401"]'


def test_rules_that_need_types_are_for_typescript_only():
    assert remedies_for("missing-await", ["a.js"]) == ()
    assert "projectService" in remedies_for("missing-await", ["a.ts"])[0].snippet


def test_react_rules_need_jsx_in_the_evidence():
    assert "react/no-danger" in remedies_for("cross-site-scripting", ["a.tsx"])[0].rules
    assert "react" not in remedies_for("cross-site-scripting", ["a.ts"])[0].snippet


def test_every_data_snippet_parses():
    parsers = {"toml": tomllib.loads, "yaml": yaml.safe_load, "json": json.loads, "xml": ElementTree.fromstring}
    for tool in (tool for tool in TOOLS if tool.syntax in parsers):
        for rules in filter(None, map(tool.rules, load())):
            assert len(parsers[tool.syntax](tool.remedy(rules).snippet)) > 0
