"""`make check-install`: the last commit, installed in each way outside the checkout.

The wheel is built with the system's libraries. The other ways are told that there are none, and so build their own.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from ..cli.support import ROOT
from ..cli.test_package import output_of

GAS = {"box": {"width": 100, "height": 100}, "fill": [{"count": 1000, "radius": 0.5, "temperature": 1}]}

ONLY_A_COMPILER = [
    f"-C{ROOT}/build/sources/sources.cmake",
    *(
        f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
        for name in ("FastFloat", "nlohmann_json", "ZLIB", "fmt", "PNG", "SDL2")
    ),
]
# These are the libraries that a manylinux wheel may expect, and Python's own.
BASE_LIBRARIES = "ld-linux* libc libm libdl librt libutil libpthread libgcc_s libstdc++ libz libexpat libpython*"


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


def check_python_install(requirement, check_hash, python=sys.executable, launcher=()):
    output_of(python, "-m", "venv", "clean")
    output_of("clean/bin/pip", "install", requirement)
    installed = {package["name"] for package in json.loads(output_of("clean/bin/pip", "list", "--format=json"))}
    assert installed - {"pip", "setuptools"} == {"carom", "cloudpickle", "numpy"}
    python, command = [*launcher, "clean/bin/python"], [*launcher, "clean/bin/carom"]
    check_hash(output_of(*python, "source/examples/python/gas.py"))
    assert output_of(*python, "source/examples/python/pressure_curve.py").count("Z = ") == 4
    Path("gas.json").write_text(json.dumps(GAS))
    check_hash(json.loads(output_of(*command, "run", "gas.json", "--until", "60", "--json"))["state_hash"])
    output_of(*command, "render", "gas.json", "--out", "command.png")
    output_of(*python, "-c", "import carom; carom.World('gas.json').render('python.png')")
    assert Image.open("python.png").tobytes() == Image.open("command.png").tobytes()


def stable_abi_pythons():
    """Finds the Pythons from 3.12 on, on the PATH or kept by pyenv, with the oldest first."""
    folders = [*os.get_exec_path(), *Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")).glob("versions/*/bin")]
    found = [Path(folder, f"python3.{minor}") for minor in range(12, 30) for folder in folders]
    return [
        path for path in found if path.exists() and not subprocess.run([path, "-V"], capture_output=True).returncode
    ]


def without_other_libraries():
    """Returns the words that start a program with a view of the system's library folder that holds only the base."""
    system = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
    Path("base").mkdir()
    for name in BASE_LIBRARIES.split():
        for library in system.glob(f"{name}.so.*"):
            shutil.copy(library, "base")
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", f'mount --bind base {system} && exec "$@"', "sh"]


def build(source, folder, *options):
    output_of("cmake", "-S", source, "-B", folder, *options)
    output_of("cmake", "--build", folder)


def test_wheel(source, check_hash):
    pythons = stable_abi_pythons()
    oldest, newest = (pythons[0], pythons[-1]) if pythons else (sys.executable, sys.executable)
    output_of("make", "-C", source, "wheel", f"PYTHON={oldest}", f"VENV={sys.prefix}", "--assume-old=python-tools")
    [built] = (source / "build/wheel").iterdir()
    wheel = built.rename(built.name)
    output_of("git", "-C", source, "clean", "-dfxq")
    assert ("-cp312-abi3-manylinux" if pythons else "-cp311-manylinux") in wheel.name
    launcher = without_other_libraries()
    assert subprocess.run([*launcher, "git", "--version"], capture_output=True).returncode == 127, "nothing is hidden"
    check_python_install(wheel, check_hash, newest, launcher)
    if not pythons:
        pytest.skip("the wheel works, but only Python 3.12 or later could show its stable ABI")


def test_pip_from_git(source, check_hash, monkeypatch):
    monkeypatch.setenv("SKBUILD_CMAKE_ARGS", ";".join(ONLY_A_COMPILER))
    check_python_install(f"git+{source.as_uri()}", check_hash)


def test_find_package(source, tmp_path, check_hash):
    build(source, "source/build", *ONLY_A_COMPILER)
    output_of("cmake", "--install", "source/build", "--prefix", "prefix")
    (source / "examples/cpp").rename("user")
    source.rename("gone")
    build("user", "user/build", f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}", *ONLY_A_COMPILER)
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
    build(".", "build", *ONLY_A_COMPILER)
    check_hash(output_of("build/gas"))
