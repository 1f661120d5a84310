"""Programs written against release 0.1.0 still print what they printed then. web/test runs the JavaScript one."""

import json
import sys
from pathlib import Path

import pytest

from ..cli.support import CAROM
from ..cli.test_package import output_of
from .commands.transcript import transcript

FOLDER = Path(__file__).parent


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def expected_lines(language):
    return (FOLDER / language / "expected.txt").read_text().splitlines()


def restricted(found, expected):
    """What was found, without the keys and columns that are new."""
    if not (isinstance(found, dict) and isinstance(expected, dict)):
        return found
    return {key: restricted(found[key], expected[key]) for key in expected if key in found}


def test_the_cpp_program(tmp_path):
    output_of("cmake", "--install", CAROM.parent, "--prefix", "installed")
    output_of("cmake", "-S", FOLDER / "cpp", "-B", "built", f"-DCMAKE_PREFIX_PATH={tmp_path / 'installed'}")
    output_of("cmake", "--build", "built")
    assert output_of("built/program").splitlines() == expected_lines("cpp")


def test_the_python_program():
    assert output_of(sys.executable, FOLDER / "python/program.py").splitlines() == expected_lines("python")


def test_the_command_lines():
    expected = json.loads((FOLDER / "commands/expected.json").read_text())
    found = transcript()
    assert list(found) == list(expected)
    for line, result in expected.items():
        assert restricted(found[line], result) == result, line
