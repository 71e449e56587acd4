"""scripts/run and its kin, in a fresh copy of the project, under a Python that has no packages."""

import json
import os
import subprocess
import sys

import pytest

from tests.install.project import PYTHON, ROOT, copy_project, offline_pip

INSTALLING = "Installing the dependencies"


@pytest.fixture
def project(tmp_path):
    return copy_project(tmp_path / "a checkout")


@pytest.fixture
def start(project):
    pip = offline_pip()

    def start(script, *arguments, code=0, cwd=project, env=None, stdin=""):
        command = [PYTHON, "-S", project / "scripts" / script, *arguments]
        env = os.environ | pip | {"PYTHONDONTWRITEBYTECODE": ""} | (env or {})
        ran = subprocess.run(command, cwd=cwd, env=env, input=stdin, capture_output=True, text=True)
        assert ran.returncode == code, ran.stderr
        return ran

    return start


def test_run_sets_itself_up_once_even_after_a_failed_install(start, project, tmp_path):
    failed = start("run", "report", code=2, env={"PIP_FIND_LINKS": str(tmp_path)})
    assert failed.stdout == ""
    assert "Setting up failed" in failed.stderr
    assert "Traceback" not in failed.stderr

    first = start("run", "report", "--format", "json")
    assert INSTALLING in first.stderr
    assert json.loads(first.stdout)["topics"][0]["recommended_action"] == "mechanism"

    (tmp_path / "click.py").write_text("raise SystemExit(9)")
    (tmp_path / "my reviews.jsonl").write_text('{"round": 1, "findings": ["[P1] Retry never stops"]}\n')
    elsewhere = start("run", "findings", "--archive", "my reviews.jsonl", cwd=tmp_path)
    assert INSTALLING not in elsewhere.stderr
    assert json.loads(elsewhere.stdout)["title"] == "Retry never stops"
    assert "There is no archive" in start("run", "report", cwd=tmp_path, code=2).stderr


def test_a_prototype_command_sets_itself_up_and_new_pins_are_noticed(start, project):
    parsed = start("parse-review-findings.py", stdin="1. **[P1]** Retry never stops\n")
    assert INSTALLING in parsed.stderr
    assert json.loads(parsed.stdout) == ["**[P1]** Retry never stops"]

    with (project / "requirements" / "run.txt").open("a") as pins:
        pins.write(f"not-among-the-wheels==1.0 --hash=sha256:{'0' * 64}\n")
    assert "not-among-the-wheels" in start("run", "--version", code=2).stderr


def test_a_prototype_command_installs_nothing_where_thrice_is_installed(project):
    command = [sys.executable, project / "scripts" / "parse-review-findings.py"]

    assert json.loads(subprocess.check_output(command, input=b"No issues found.")) == []
    assert not (project / ".tools").exists()


@pytest.mark.parametrize("script", ["run", "test", "detect-recurring-pattern.py"])
def test_too_old_a_python_is_told_so(project, script):
    pretend = "import runpy, sys; sys.version_info = (3, 9, 18); runpy.run_path(sys.argv[1])"
    command = [sys.executable, "-c", pretend, script]

    ran = subprocess.run(command, cwd=project / "scripts", env={"PATH": str(project)}, capture_output=True, text=True)

    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr == "error: Thrice needs Python 3.11 or newer, and this is 3.9. Install one and put it on PATH.\n"


@pytest.mark.parametrize("name", ["scripts/run", "scripts/test", "scripts/lock", ".ci/run"])
def test_the_entry_points_are_executable(name):
    assert (ROOT / name).stat().st_mode & 0o111
