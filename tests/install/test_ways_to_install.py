"""`make check-install`: the last commit, installed in each way outside the checkout."""

import json
import sys
import tempfile
from pathlib import Path

import pytest

from ..cli.support import ROOT
from ..cli.test_package import output_of

GAS = {"box": {"width": 100, "height": 100}, "fill": [{"count": 1000, "radius": 0.5, "temperature": 1}]}


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # With CMAKE_CXX_COMPILER_LAUNCHER=ccache, these let the builds share their objects.
    monkeypatch.setenv("CCACHE_BASEDIR", tempfile.gettempdir())
    monkeypatch.setenv("SKBUILD_BUILD_DIR", "build")
    output_of("git", "clone", "--quiet", ROOT, "source")
    return tmp_path / "source"


@pytest.fixture(scope="module")
def check_hash():
    """Every way must print the same as the first."""
    printed = []

    def check(output):
        printed.append(int(output.split()[-1], 16))
        assert printed[-1] == printed[0]

    return check


def check_python_install(requirement, check_hash):
    output_of(sys.executable, "-m", "venv", "clean")
    output_of("clean/bin/pip", "install", requirement)
    installed = {package["name"] for package in json.loads(output_of("clean/bin/pip", "list", "--format=json"))}
    assert installed - {"pip", "setuptools"} == {"carom", "cloudpickle", "numpy"}
    check_hash(output_of("clean/bin/python", "source/examples/python/gas.py"))
    assert output_of("clean/bin/python", "source/examples/python/pressure_curve.py").count("Z = ") == 4
    Path("gas.json").write_text(json.dumps(GAS))
    check_hash(json.loads(output_of("clean/bin/carom", "run", "gas.json", "--until", "60", "--json"))["state_hash"])


def build(source, folder, *options):
    output_of("cmake", "-S", source, "-B", folder, *options)
    output_of("cmake", "--build", folder)


def test_wheel(source, check_hash):
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir=dist", source)
    output_of("git", "-C", source, "clean", "-dfxq")
    [wheel] = Path("dist").iterdir()
    check_python_install(wheel, check_hash)


def test_pip_from_git(source, check_hash):
    check_python_install(f"git+{source.as_uri()}", check_hash)


def test_find_package(source, tmp_path, check_hash):
    build(source, "source/build")
    output_of("cmake", "--install", "source/build", "--prefix", "prefix")
    (source / "examples/cpp").rename("user")
    source.rename("gone")
    build("user", "user/build", f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}")
    check_hash(output_of("user/build/gas"))


def test_fetch_content(source, check_hash):
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(user CXX)
        include(FetchContent)
        FetchContent_Declare(carom GIT_REPOSITORY "{source.as_uri()}" GIT_TAG HEAD)
        FetchContent_MakeAvailable(carom)
        add_executable(gas source/examples/cpp/gas.cpp)
        target_link_libraries(gas PRIVATE carom::carom)
    """)
    build(".", "build")
    check_hash(output_of("build/gas"))
