from pathlib import Path

import pytest

from tests.harness import KEYWORDS, flag


@pytest.fixture(autouse=True)
def comments(gh, thrice):
    thrice.configure(topics=[KEYWORDS["topics"][0] | {"guidance": "Open sockets in a with block."}])
    comments = flag(gh, "socket", 3)
    thrice("sync")
    return comments


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
def test_every_format_reports_offline(gh, thrice, form):
    gh.clear_log()
    ran = thrice("report", "--format", form)
    assert "Trouble with the socket" in ran.out
    assert (ran.err, gh.requests) == ("", [])


def test_explain_takes_a_topic_a_finding_or_a_comment(thrice, comments):
    assert "in step 3" in thrice("explain", "socket").out
    by_id = thrice("explain", thrice.findings()[0]["id"]).out
    assert "Trouble with the socket" in by_id
    assert thrice("explain", comments[0].id).out == by_id


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rules_keep_one_block_up_to_date_and_every_other_byte(thrice, encoding):
    original = "# Café\r\n\r\nOur own words.\r\n".encode(encoding)
    Path("AGENTS.md").write_bytes(original)
    Path("CLAUDE.md").symlink_to("AGENTS.md")
    thrice("rules", "--write", "CLAUDE.md")
    written = Path("AGENTS.md").read_bytes()
    assert written.startswith(original)
    assert "Open sockets in a with block." in written.decode(encoding)
    assert "in step" not in written.decode(encoding)
    assert "up to date" in thrice("rules", "--write", "CLAUDE.md").err
    assert Path("CLAUDE.md").is_symlink()
