import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.checks.history import History


@pytest.fixture
def history(thrice, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return History(thrice)


@pytest.fixture
def shellcheck(history):
    if not shutil.which("shellcheck"):
        pytest.skip("ShellCheck is not installed")
