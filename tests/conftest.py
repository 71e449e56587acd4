import os
import socket

import pytest

from tests.fake_github import FakeGitHub
from tests.harness import Thrice
from thrice.github import client


@pytest.fixture(scope="session")
def dead_end():
    """A loopback port of our own on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory, dead_end):
    """No test sees the real job's token or event, or can fall back on GitHub's real address."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GH_", "THRICE_")) and not name.startswith("THRICE_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GITHUB_API_URL", dead_end)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def gh(monkeypatch):
    with FakeGitHub() as fake:
        monkeypatch.setattr(client, "sleep", fake.advance)
        yield fake


@pytest.fixture
def thrice(gh, tmp_path, monkeypatch):
    """The command line, in an empty folder, pointed at the fake."""
    monkeypatch.chdir(tmp_path)
    return Thrice(gh.env)
