import re

import pytest
from msgspec.structs import replace

from tests.topics.invented import archive, by_id, finding, group, habit, holding, ids, labelled, settings
from thrice.settings import TOPIC_ID_PATTERN
from thrice.topics import catalogue
from thrice.topics.grouping import Grouper
from thrice.topics.naming.profiles import Profiles
from thrice.topics.pool import Pool

# As the first release printed them for the invented archive.
RELEASED = [
    ("record-kiln-temperature-celsius-f44vb5", "kiln"),
    ("stamp-beehive-apiary-badge-v5xjpd", "hive"),
    ("missing-timeout", "timeout"),
]


def title_of(*texts):
    pool = Pool(finding(str(n), text) for n, text in enumerate(texts))
    return Profiles(pool, by_model=False).of([range(len(texts))])[0].title


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Stamp the apiary badge on line 1{0}.", "Stamp the apiary badge"),
        ("Stamp the apiary badge in hives/north{0}.py.", "Stamp the apiary badge"),
        ("@keeper{0} please stamp the apiary badge here.", "Stamp the apiary badge"),
        ("This beehive lacks the apiary badge, so `ship_{0}` fails.", "Beehive lacks the apiary badge"),
        ("The `hive_{0}` shipment lacks a badge (see #12).", "Shipment lacks a badge"),
        ("Answer 418 from `brew()` for teapots.", "Answer 418 from `brew()` for teapots"),
    ],
)
def test_a_title_leaves_out_what_points_at_one_place(said, expected):
    title = title_of(*(said.format(n) for n in range(3)))
    assert (title.text, title.is_habit) == (expected, True)


def test_the_house_rule_that_reviewers_quote_is_the_title():
    rule = '"Never ship honey without an apiary badge — buyers check it".'
    starts = "Jar lacks its stamp", "Crate goes out bare", "Honey is unmarked"
    assert title_of(*(f"{start}. {rule}" for start in starts)).text == "Never ship honey without an apiary badge"


@pytest.mark.parametrize(
    "texts",
    [
        ["Suggested change"] * 3,
        ["`ApiaryBadgeStamper`, as before"] * 3,
        ["Why does the beehive lack the apiary badge?"] * 3,
        ["Same as above, the apiary thing"] * 3,
        ["Update honey.md before the apiary opens"] * 3,
        [
            f"{each}, lo que puede causar confusión."
            for each in ("Nombre poco claro", "Imagen muy grande", "Falta un índice")
        ],
    ],
)
def test_chat_a_question_a_file_or_a_filler_is_no_habit(texts):
    assert not title_of(*texts).is_habit


def questions():
    return [finding(str(n), f"Does the kiln glaze fire in Fahrenheit or Celsius in `oven_{n}`?") for n in range(5)]


def test_a_topic_with_no_such_title_is_held_back_until_the_user_names_it():
    findings = [finding(str(n), f"Stamp apiary{n}.md onto beehive{n}.md with the honey badge") for n in range(5)]
    [topic] = group(findings, settings())
    assert topic.objection
    [named] = group(findings, settings({"id": topic.id, "name": "Badges"}))
    assert (named.objection, named.vague) == (None, False)


def test_a_broad_kind_is_held_back_unless_its_findings_have_a_title_of_their_own():
    broad = next(kind for kind in catalogue.load() if kind.broad)

    def topic_of(findings):
        marked = labelled(findings, "some", catalogue=broad.id)
        [topic] = group([replace(each, label=replace(each.label, name="")) for each in marked], settings())
        return topic

    narrow, bare = topic_of(habit("hive")), topic_of(questions())
    assert (narrow.kind, narrow.named_by, narrow.objection) == (broad.id, "reviewer", None)
    assert (bare.name, "too broad" in bare.objection) == (broad.name, True)


@pytest.mark.parametrize("name", ["kiln", "hive", "injection"])
def test_an_id_finds_its_habit_when_all_its_findings_are_gone(name):
    id_ = holding(group(archive(), settings()), f"{name}0").id
    [muted] = [topic for topic in group(archive(6, 50), settings({"id": id_, "mute": True})) if topic.muted]
    assert (muted.id, ids(muted.members)) == (id_, ids(habit(name, 6, 50)))


@pytest.mark.parametrize("text", ["Улей отправлен без значка пасеки", "蜂箱缺少养蜂场的徽章"])
def test_so_does_an_id_made_from_another_script(text):
    def findings(start):
        return [finding(f"n{n}", text) for n in range(start, start + 4)] + habit("kiln", 6, start)

    id_ = holding(group(findings(0), settings()), "n0").id
    assert re.fullmatch(TOPIC_ID_PATTERN, id_)
    assert holding(group(findings(50), settings({"id": id_, "mute": True})), "n50").muted


@pytest.mark.parametrize("start", [0, 50], ids=["archive kept", "archive lost"])
@pytest.mark.parametrize(("id_", "name"), RELEASED)
def test_an_id_that_the_first_release_printed_goes_on_working(id_, name, start):
    topics = by_id(group(archive(6, start), settings({"id": id_, "mute": True})))
    assert (topics[id_].muted, ids(topics[id_].members)) == (True, ids(habit(name, 6, start)))


def test_an_id_that_matches_nothing_is_reported_with_the_closest_real_one():
    ours = settings(
        {"id": "missing-timeot", "mute": True},
        {"id": "typo", "mute": True},
        {"id": "sql-injection", "merge": ["paint-garden-fence-abcdef"], "apart": ["sql-injektion"]},
    )
    grouper = Grouper(archive(), ours)
    expected = {
        "missing-timeot": "missing-timeout",
        "paint-garden-fence-abcdef": None,
        "sql-injektion": "sql-injection",
    }
    assert grouper.unmatched(grouper.topics()) == expected


def topic_of_files(folder, texts):
    found = [finding(f"w{n}", text, path=f"{folder}/part{n}.cpp") for n, text in enumerate(texts)]
    return next(topic for topic in group([*archive(), *found], settings()) if found[0] in topic.members)


def test_a_word_that_names_the_files_is_their_subject_and_no_mistake():
    texts = (
        "The label of the transaction is too long.",
        "Call it a pending transaction in the label.",
        "The tooltip for a transaction needs a label.",
        "Show the label of each transaction in bold.",
    )
    assert topic_of_files("store", texts).kind == "missing-transaction"
    topic = topic_of_files("transactionview", texts)
    assert topic.kind is None
    assert topic.vague or topic.objection


def test_a_mistake_keeps_its_kind_among_files_that_are_named_like_it():
    texts = (
        "Both writes need one transaction. If the second fails, the first is not rolled back.",
        "The insert and the update are not atomic. Wrap them in a transaction, so that a failure rolls back.",
        "A crash between these writes leaves partial rows. Commit them atomically in a transaction.",
    )
    assert topic_of_files("transactions", texts).kind == "missing-transaction"
