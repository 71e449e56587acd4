"""An issue follows its findings, whatever happens to the settings."""

import pytest
from msgspec.structs import replace

from tests.topics.invented import archive, by_id, file, filed, finding, group, habit, holding, ids, one_offs, settings
from thrice.topics.grouping import Grouper

OVENS = {"id": "ovens", "keywords": ["kiln"]}


@pytest.mark.parametrize("discovery", [True, False])
@pytest.mark.parametrize("start", [0, 50], ids=["archive kept", "archive lost"])
def test_a_topic_that_the_user_defines_later_takes_over_the_issue(start, discovery):
    anchor = filed("kiln")
    topics = by_id(group(archive(9, start), settings(OVENS, discovery=discovery), [anchor]))
    assert anchor.id not in topics
    assert (topics["ovens"].aliases, topics["ovens"].name) == ((anchor.id,), anchor.name)
    assert ids(topics["ovens"].members) == ids(habit("kiln", 9, start))


@pytest.mark.parametrize("discovery", [True, False])
def test_an_issue_follows_a_topic_that_changes_its_id_and_back(discovery):
    anchor = file(by_id(group(archive(), settings(OVENS)))["ovens"])
    for id_, alias in (("heat", "ovens"), ("ovens", "heat")):
        topic = holding(group(archive(6, 50), settings(OVENS | {"id": id_}, discovery=discovery), [anchor]), "kiln50")
        assert (topic.id, topic.name, topic.aliases, len(topic.members)) == (id_, id_, (alias,), 6)
        anchor = file(topic, anchor)


@pytest.mark.parametrize("discovery", [True, False])
def test_an_issue_goes_on_when_its_topic_is_removed_from_the_settings(discovery):
    anchor = file(by_id(group(archive(), settings(OVENS)))["ovens"])
    topic = by_id(group(archive(12), settings(discovery=discovery), [anchor]))["ovens"]
    assert ids(topic.members) == ids(habit("kiln", 12))


def test_when_topics_split_an_issues_findings_the_larger_part_has_the_issue():
    anchor = filed("kiln")
    parts = {"id": "small", "pattern": "firing logs"}, {"id": "large", "pattern": "Record the kiln|kiln log"}
    topics = by_id(group(archive(9), settings(*parts), [anchor]))
    assert (topics["large"].aliases, topics["small"].aliases) == ((anchor.id,), ())


def test_an_issue_keeps_what_a_narrow_topic_leaves():
    anchor = filed("kiln")
    topics = by_id(group(archive(9), settings({"id": "small", "pattern": "firing logs"}), [anchor]))
    assert (len(topics[anchor.id].members), len(topics["small"].members)) == (6, 3)


def test_an_issue_does_not_go_to_a_topic_that_is_set_apart_from_it():
    anchor = filed("kiln")
    topics = by_id(group(archive(), settings(OVENS | {"apart": [anchor.id]}), [anchor]))
    assert (topics["ovens"].aliases, topics["ovens"].neighbours) == ((), ())


def test_a_topic_made_by_merging_the_users_topics_keeps_its_id():
    merged = settings(OVENS, {"id": "bees", "keywords": ["honey"]}, {"id": "both", "merge": ["ovens", "bees"]})
    anchor = file(by_id(group(archive(), merged))["both"])
    assert len(by_id(group(archive(9), merged, [anchor]))["both"].members) == 18


def test_without_discovery_an_issue_still_gets_its_findings():
    [topic] = group(archive(9), settings(discovery=False), [filed("kiln", 3)])
    assert ids(topic.members) == ids(habit("kiln", 9))


def test_an_unrelated_finding_changes_no_issue():
    anchors = [filed("kiln"), filed("timeout")]
    before = by_id(group(archive(), settings(), anchors))
    after = by_id(group([*archive(), finding("new", "The tooltip hides the cursor.")], settings(), anchors))
    assert [after[each.id] for each in anchors] == [before[each.id] for each in anchors]


def test_findings_from_before_the_window_are_judged_as_those_in_it():
    anchors, grouper = (
        [replace(filed("kiln"), id="ovens")],
        Grouper(archive(), settings({"id": "bees", "keywords": ["honey"]})),
    )
    topics = grouper.topics(anchors)
    earlier = grouper.earlier(topics, anchors, [each for each in archive(6, 50) if each not in one_offs()])
    names = {"ovens": "kiln", "bees": "hive", "missing-timeout": "timeout", "sql-injection": "injection"}
    assert {id_: ids(found) for id_, found in earlier.items()} == {
        id_: ids(habit(n, 6, 50)) for id_, n in names.items()
    }
