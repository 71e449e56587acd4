"""act opens a socket towards a public address whatever its flags, so its tests run where there is only loopback."""

import os
import subprocess
import sys

import pytest

from tests.action.runner import Act
from tests.install.project import ROOT

_INSIDE = "THRICE_TEST_IN_NAMESPACE"


@pytest.fixture
def act(gh, tmp_path):
    if not (program := os.environ.get("THRICE_TEST_ACT")):
        pytest.skip("THRICE_TEST_ACT does not name the program act; .ci/run installs it")
    assert os.environ.get("THRICE_TEST_WHEELS"), "THRICE_TEST_ACT needs THRICE_TEST_WHEELS too."
    return Act(program, gh, tmp_path)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run each test that uses act in a pytest of its own, so that its fake GitHub is in the namespace too."""
    if "act" not in pyfuncitem.fixturenames or os.environ.get(_INSIDE):
        return None
    namespace = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    options = ["-q", "-p", "no:cacheprovider", f"--basetemp={pyfuncitem.funcargs['tmp_path'] / 'inside'}"]
    ran = subprocess.run(
        [*namespace, sys.executable, "-m", "pytest", *options, pyfuncitem.nodeid],
        cwd=ROOT,
        env=os.environ | {_INSIDE: "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if ran.returncode or "1 passed" not in ran.stdout:
        pytest.fail(f"In a user and network namespace, without which act is not run:\n{ran.stdout}", pytrace=False)
    return True
