import importlib.metadata
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import carom
from carom import _engine
from validation import published

from ..cli.support import ROOT, summary, write_scene


def test_the_package_carries_the_command_and_needs_only_numpy_and_cloudpickle():
    printed = subprocess.run([Path(sys.executable).with_name("carom"), "--version"], capture_output=True, text=True)
    assert printed.stdout.split() == ["carom", carom.__version__]
    assert importlib.metadata.version("carom") == carom.__version__
    assert [need for need in importlib.metadata.requires("carom") if "extra" not in need] == [
        "cloudpickle>=3",
        "numpy>=1.24",
    ]


def test_the_stub_has_the_names_and_argument_counts_of_the_module():
    stub = {"__name__": _engine.__name__}
    exec("from __future__ import annotations\n" + Path(_engine.__file__).with_name("_engine.pyi").read_text(), stub)

    def members(space):
        return {name: item for name, item in space.items() if getattr(item, "__module__", None) == _engine.__name__}

    def compare(declared, real):
        assert declared.keys() == real.keys()
        for name, item in real.items():
            if inspect.isclass(item):
                compare(members(vars(declared[name])), members(vars(item)))
            else:
                arguments = re.findall(r"\bself\b|\b\w+: ", item.__doc__.split("->")[0])
                assert len(arguments) == len(inspect.signature(declared[name]).parameters), name

    compare(members(stub), members(vars(_engine)))


def test_the_example_agrees_with_the_command(capsys):
    scene = {"box": {"width": 100, "height": 100}, "fill": [{"count": 1000, "radius": 0.5, "temperature": 1}]}
    runpy.run_path(ROOT / "examples/python/gas.py")
    assert capsys.readouterr().out.split()[-1] == summary(write_scene(scene), "--until", 60)["state_hash"]


def test_the_quoted_table_agrees_with_the_quoted_fit_and_finite_size_terms():
    for density, (compressibility, error) in published.KOLAFA_ROTTNER.items():
        assert published.fitted_compressibility(density) == pytest.approx(compressibility, abs=3 * error)
    assert [round(published.finite_size_shortfall(density, 1024), 4) for density in (0.4, 0.8)] == [0.0008, 0.0024]
