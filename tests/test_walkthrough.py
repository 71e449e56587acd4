"""docs/walkthrough.md: its commands are run on the example archive, and must print what the page shows."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from thrice.settings import DEFAULT_ARCHIVE

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/walkthrough.md").read_text(encoding="utf-8")
SESSIONS = re.findall(r"(?s)```console\n(.*?)```", PAGE)
STEP = re.compile(r"\$ thrice ([^\n]*)\n(.*?)(?:\$ echo \$\?\n(\d+)\n)?", re.DOTALL)


def shows(shown, printed):
    """`…` stands for any text. Spacing and the places where lines wrap depend on the terminal."""
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("…"))
    return re.fullmatch(".*".join(pieces), " ".join(printed.split())) is not None


def test_it_goes_from_a_report_to_an_effect():
    commands = [STEP.fullmatch(session)[1].split()[0] for session in SESSIONS]
    assert list(dict.fromkeys(commands)) == ["report", "explain", "brief", "backtest", "effect"]


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: session.split()[2])
def test_a_step_prints_what_the_page_shows_and_changes_nothing(session, thrice, gh):
    command, shown, code = STEP.fullmatch(session).groups()
    shutil.copy(ROOT / DEFAULT_ARCHIVE, DEFAULT_ARCHIVE)

    printed = thrice(*shlex.split(command), code=int(code or 0)).out

    assert shows(shown, printed), printed
    assert gh.requests == []
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {
        DEFAULT_ARCHIVE: (ROOT / DEFAULT_ARCHIVE).read_bytes()
    }


@pytest.mark.parametrize("shown", ["caught 9 of 9 …", "… Passed. … caught …", "caught 8 of 9"])
def test_other_words_another_order_and_an_unmarked_gap_are_noticed(shown):
    assert not shows(shown, "caught 8 of 9\nPassed.\n")
