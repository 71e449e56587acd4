import pytest

from thrice.topics.paths import matches


@pytest.mark.parametrize(
    ("glob", "inside", "outside"),
    [
        ("*.md", ["a.md", "docs/deep/a.md"], ["a.mdx", "A.MD"]),
        ("docs/*.md", ["docs/a.md", "./docs/a.md"], ["docs/deep/a.md", "site/docs/a.md"]),
        ("docs/**", ["docs/a", "docs/deep/a.md"], ["docs", "docsite/a", "site/docs/a"]),
        ("**/test_*.py", ["test_a.py", "a/b/test_a.py"], ["a/contest_a.py"]),
        ("a/**/z.go", ["a/z.go", "a/b/c/z.go"], ["b/a/z.go"]),
        ("vendor", ["vendor", "vendor/a.go", "lib/vendor/a.go"], ["vendored/a.go"]),
        ("build/", ["build/a", "x/build/a"], ["build", "scripts/build"]),
        ("/setup.py", ["setup.py"], ["lib/setup.py"]),
        ("v?/[ab].c", ["v1/a.c"], ["v10/a.c", "v1/c.c"]),
        ("**", ["a", "a/b"], [None, ""]),
    ],
)
def test_globs_are_read_as_gitignore_reads_them(glob, inside, outside):
    assert [path for path in inside + outside if matches(path, [glob])] == inside


def test_the_last_matching_glob_decides():
    globs = ["docs/**", "!docs/api/**", "*.tmp"]
    assert [matches(path, globs) for path in ("docs/a.md", "docs/api/a.md", "docs/api/a.tmp")] == [True, False, True]


@pytest.mark.parametrize("globs", [[], [""], ["/"], ["!"], ["["]])
def test_empty_or_broken_globs_match_nothing(globs):
    assert not matches("a/b.py", globs)
