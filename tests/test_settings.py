import pytest

from thrice.errors import InputError
from thrice.settings import Settings
from thrice.settings.loading import load

TEXT = "threshold: '4'\ntopics:\n  - id: codes\n    name: Café\n    keywords: [404, no]\nignore:\n  paths: vendor/**\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_settings_read_as_people_save_them(encoding, newline):
    settings = load(TEXT.rstrip().replace("\n", newline).encode(encoding), "thrice.yml")
    assert (settings.threshold, settings.topics[0].name) == (4, "Café")
    assert (settings.topics[0].keywords, settings.ignore.paths) == (("404", "no"), ("vendor/**",))


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "reviewers:\ntopics:\n"])
def test_empty_settings_are_the_defaults(text):
    assert load(text.encode(), "thrice.yml") == Settings()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("treshold: 3", "line 1: `treshold`: unknown key. Did you mean `threshold`?"),
        ("issues:\n  max_open: 3", "line 2: `issues.max_open`: unknown key. Did you mean `max-open`?"),
        ("topics:\n  - id: a\n    keyword: [x]", "line 3: `topics[0].keyword`: unknown key. Did you mean `keywords`?"),
        ("colour: red", "Use one of: threshold, window"),
        ("count: round", "unknown value `round`. Did you mean `rounds`?"),
        ("ignore:\n  below: P2", "line 2: `ignore.below`: unknown value `P2`. Use one of: critical"),
        ("\nthreshold: 0", "line 2: `threshold`: expected `int` >= 1"),
        ("window: 90", "`window`: expected a number of days such as `90d`"),
        ("issues: {min-share: 0.01}", "expected a percentage"),
        ("topics: [{id: My Topic}]", "lower-case letters"),
        ("topics: [{name: x}]", "missing required field `id`"),
        ("topics: [{id: a}, {id: a}]", "`a` is used twice"),
        ("topics: [{id: a, pattern: '('}]", "not a regular expression"),
        ("threshold: 3\nthreshold: 4", "line 2: `threshold`: given twice"),
        ("reviewers: {workflows: [Review]}", "not a workflow's path"),
        ("ignore:\n  paths: [*.md]", "line 2: not valid YAML"),
        ("- a\n- b", "expected `object`"),
        ("threshold: !!python/name:os.system ''", "not valid YAML"),
        ("members: &a [*a]", "nested too deeply"),
        ("members: " + "[" * 5000, "nested too deeply"),
        (
            "members: [&a0 [x, x]," + ",".join(f"&a{n + 1} [*a{n}, *a{n}]" for n in range(40)) + "]",
            "more than 100,000 values",
        ),
        (
            f"topics: [{{id: a, keywords: [&k {'word ' * 20_000}{', *k' * 5_000}]}}]",
            "`topics[0].keywords[41]`: with each alias written out",
        ),
        ("topics: [{id: a, check: '('}]", "`topics[0].check`: not a regular expression"),
        ("retention: 365", "`retention`: expected a number of days such as `365d`"),
        ("retention: 30d", "`retention`: shorter than the window of 90d"),
        ("discovery: !!bool maybe", "line 1: `discovery`: YAML reads `maybe` as a `!!bool`"),
        ("threshold: !!int ''", "`threshold`: YAML reads `` as a `!!int`"),
        ("threshold: !!float many", "YAML reads `many` as a `!!float`"),
        ("window: !!timestamp soon", "YAML reads `soon` as a `!!timestamp`"),
        ("members: [2026-13-45]", "put it in quotes"),
        ("members: !!set x", "line 1: not valid YAML"),
        ("threshold: 1" + ":1" * 200_000, "`threshold`: expected `int`"),
        ("#" * 2**21, "larger than 1 MiB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_line(text, says):
    with pytest.raises(InputError) as raised:
        load(text.encode(), "thrice.yml")
    assert says in str(raised.value)
