import re
import subprocess
import sys
from collections import Counter

from thrice.topics.catalogue import by_id, load
from thrice.topics.catalogue.tools import TOOLS


def test_kinds_are_sorted_by_id_and_found_by_it():
    ids = [kind.id for kind in load()]
    assert len(ids) >= 100
    assert ids == sorted(ids)
    assert tuple(map(by_id, ids)) == load()
    assert by_id("no-such-kind") is None


def test_no_id_name_or_example_is_used_twice():
    texts = Counter(text for kind in load() for text in (kind.id, kind.name, *kind.examples))
    assert [text for text, count in texts.items() if count > 1] == []


def test_each_kind_can_name_an_issue_and_guide_a_reader():
    for kind in load():
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", kind.id)
        assert re.fullmatch(r"[A-Z].{8,70}[^.]", kind.name)
        assert re.fullmatch(r"[A-Z].+\.", kind.guidance)
        assert len(set(kind.cues)) >= 10, kind.id
        assert len(kind.examples) >= 6, kind.id


def test_every_rule_is_offered_by_some_tool():
    for kind in load():
        for form in kind.forms:
            offered = {(tool.key, rule) for tool in TOOLS for rule in tool.rules(form)}
            assert offered == {(key, rule) for key, rules in form.rules.items() for rule in rules}, kind.id


def test_each_form_has_a_pattern_for_lower_case_text_and_something_to_offer():
    for kind in load():
        for form in kind.forms:
            assert re.compile(form.says).pattern == form.says.lower(), kind.id
            assert form.rules or form.guidance, kind.id


def test_loading_does_not_import_numpy():
    code = "import sys, thrice.topics.catalogue as c; c.load(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
