import json
from pathlib import Path

import pytest

from tests.fake_github import MAINTAINER
from tests.harness import ARCHIVE, codex_says, flag, review_cleanly
from thrice.github import branch_store

BRANCH = "thrice-archive"


@pytest.fixture(autouse=True)
def settings(thrice):
    thrice.configure()


def on_branch(gh):
    return b"".join(gh.files(BRANCH).values())


def edit_often(gh, thrice):
    comments = flag(gh, "socket", 3)
    for version in range(4):
        gh.advance(hours=1)
        gh.edit(comments[0], codex_says(f"Release the socket, version {version}"))
        thrice("run")
    return comments


def test_superseded_lines_go_and_nothing_else_changes(gh, thrice):
    comments = edit_often(gh, thrice)
    thrice("forget", comments[1].id)
    with ARCHIVE.open("a") as file:
        file.write('{"type":"reaction","v":1,"key":"k"}\n{"round": 3}\n')
    thrice("run")
    old, report = ARCHIVE.read_text(), thrice.report()
    gh.clear_log()
    assert "would go from" in thrice("compact", "--dry-run").err
    assert ARCHIVE.read_text() == old
    thrice("compact")
    compacted = ARCHIVE.read_text()
    assert (thrice.report(), gh.requests) == (report, [])
    assert [len(thrice.records(kind)) for kind in ("review", "coverage", "forgotten", "reaction")] == [3, 4, 1, 1]
    thrice("run")
    thrice("compact")
    assert (ARCHIVE.read_text(), gh.writes) == (compacted, [])


def test_the_branch_loses_files_and_an_uncompacted_copy_does_not_bring_lines_back(gh, thrice, monkeypatch):
    monkeypatch.setattr(branch_store, "FILE_BYTES", 3000)
    gh.permit(contents="write")
    thrice.configure(archive_branch=BRANCH)
    edit_often(gh, thrice)
    copy, files = ARCHIVE.read_bytes(), len(gh.files(BRANCH))
    thrice("compact")
    compacted, commits = on_branch(gh), len(gh.history(BRANCH))
    assert (len(gh.files(BRANCH)) < files, b"version 2" in compacted, gh.forced_updates) == (True, False, [])
    ARCHIVE.write_bytes(copy)
    thrice("run")
    thrice("compact")
    assert (on_branch(gh).splitlines(), len(gh.history(BRANCH))) == (compacted.splitlines(), commits)


def test_what_another_writer_adds_during_compacting_is_kept(gh, thrice):
    gh.permit(contents="write")
    thrice.configure(archive_branch=BRANCH)
    edit_often(gh, thrice)
    gh.before("POST /git/commits", lambda _: gh.put_file("archive/000002.jsonl", b'{"round": 7}\n', BRANCH) and None)
    thrice("compact")
    assert (on_branch(gh).count(b'{"round": 7}'), b"version 2" in on_branch(gh)) == (1, False)


@pytest.fixture
def aged(gh, thrice):
    """PR 1 is long quiet, PR 2 is as old but was reviewed again, and PR 3 is new."""
    gh.permit(contents="write")
    quiet, revived = flag(gh, "timeout", 2)
    for comment in (quiet, revived):
        gh.reply(comment, "False positive.", by=MAINTAINER)
    thrice("sync")
    gh.advance(days=400)
    gh.inline(revived.thread, codex_says("Release the mutex"), by=revived.author)
    flag(gh, "socket")
    thrice("sync")


def test_nothing_expires_by_default(thrice, aged):
    thrice("compact")
    assert [each["pr"] for each in thrice.findings()] == [1, 2, 2, 3]


@pytest.mark.parametrize("command", ["compact", "run"])
@pytest.mark.parametrize("branch", [None, BRANCH])
def test_expired_pull_requests_go_whole_and_stay_gone(gh, thrice, aged, command, branch):
    old, report, findings = ARCHIVE.read_text(), thrice.report(), thrice.findings()
    thrice.configure(archive_branch=branch)
    thrice("sync")
    thrice.configure(retention="365d", archive_branch=branch)
    thrice(command)
    assert (thrice.report(), thrice.findings()) == (report, findings[1:])
    assert (len(thrice.records("outcome")), "step 1" in ARCHIVE.read_text()) == (1, False)
    thrice.configure(archive_branch=branch)
    ARCHIVE.write_text(old + ARCHIVE.read_text() + old)
    assert thrice.findings() == findings[1:]
    thrice("sync", "--full", "--window", "all")
    assert "step 1" not in ARCHIVE.read_text() + (on_branch(gh).decode() if branch else "")


def test_an_imported_archive_makes_nothing_expire(thrice, aged):
    Path("whole.jsonl").write_text(ARCHIVE.read_text())
    thrice.configure(retention="365d")
    thrice("compact")
    thrice("import", ARCHIVE, "--archive", "whole.jsonl")
    assert len(thrice.findings("--archive", "whole.jsonl")) == 4


def test_what_a_verdict_compares_is_kept_and_so_are_labels(gh, thrice):
    flag(gh, "locale")
    thrice("run")
    gh.advance(days=200)
    flag(gh, "socket", 12)
    thrice("run")
    gh.close(gh.issues[0])
    for days in (1, 400):
        gh.advance(days=days)
        review_cleanly(gh, 25)
        thrice("run")
    label = {"type": "label", "v": 1, "key": "label/a", "finding": "a", "by": "m", "updated_at": "2001-01-01T00:00:00Z"}
    ARCHIVE.write_text(ARCHIVE.read_text() + json.dumps(label) + "\n")
    effect = thrice.topic("socket")["effect"]
    thrice.configure(retention="90d")
    thrice("compact")
    assert (thrice.topic("socket")["effect"], len(thrice.findings()), thrice.records("label")) == (effect, 12, [label])
