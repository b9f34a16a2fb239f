"""run.py, in a copy of the project's frame, with each set-up step noted instead of taken."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "clone" / "tests").mkdir(parents=True)
    for name in ("run.py", "pyproject.toml", "requirements.txt", "tests/requirements.txt"):
        shutil.copy(ROOT / name, tmp_path / "clone" / name)
    return tmp_path / "clone"


@pytest.fixture
def installs(monkeypatch):
    """`installs(clone, "APP_NEEDS")` sets up, and gives the requirements files that pip was asked for."""

    def set_up(clone, needs, pip_exit=0):
        script, asked = runpy.run_path(clone / "run.py"), []

        def call(command, **_):
            if "venv" in command:
                Path(script["PYTHON"]).parent.mkdir(parents=True)
                Path(script["PYTHON"]).touch()
            elif "install" in command:
                asked.append(command[command.index("-r") + 1])
                return pip_exit
            return 0

        monkeypatch.setattr(subprocess, "call", call)
        script["set_up"].__globals__["answer"] = lambda *_, **__: sys.executable
        script["set_up"](script[needs])
        return asked

    return set_up


def test_each_command_installs_once_and_the_tests_cover_the_app(clone, installs):
    assert installs(clone, "APP_NEEDS") == ["requirements.txt"]
    assert installs(clone, "APP_NEEDS") == []
    assert installs(clone, "TESTS_NEED") == ["tests/requirements.txt"]
    assert installs(clone, "APP_NEEDS") == installs(clone, "TESTS_NEED") == []


@pytest.mark.parametrize("name", ["requirements.txt", "tests/requirements.txt", "pyproject.toml"])
def test_a_changed_requirement_installs_again(clone, installs, name):
    installs(clone, "TESTS_NEED")
    (clone / name).write_text("changed")
    assert installs(clone, "APP_NEEDS") == ([] if name.startswith("tests") else ["requirements.txt"])
    assert installs(clone, "TESTS_NEED") == ["tests/requirements.txt"]


def test_a_moved_clone_installs_again(clone, installs):
    installs(clone, "APP_NEEDS")
    assert installs(clone.rename(clone.with_name("moved")), "APP_NEEDS") == ["requirements.txt"]


def test_a_failed_install_stops_and_is_tried_again(clone, installs):
    with pytest.raises(SystemExit, match=r"requirements\.txt failed"):
        installs(clone, "APP_NEEDS", pip_exit=1)
    assert installs(clone, "APP_NEEDS") == ["requirements.txt"]


def test_the_python_that_runs_opennmt_is_preferred_to_the_running_one(clone):
    best_python = runpy.run_path(clone / "run.py")["best_python"]
    found = {sys.executable: "3.13", "python3.12": "3.12"}

    def answer(python, code, **_):
        return python[0] if f"'{found.get(python[0])}.'" in code else None

    best_python.__globals__["answer"] = answer
    assert best_python() == "python3.12"
    found.clear()
    with pytest.raises(SystemExit, match=r"Python 3\.11 to 3\.14"):
        best_python()
