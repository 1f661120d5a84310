"""Runs the manual's samples. Those of one page run in order, and its first scene is `scene.json`."""

import json
import os
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

from ..cli.support import CAROM, ROOT, write_scene
from ..cli.support import carom as run_command

PAGES = [ROOT / "README.md", ROOT / "web/README.md", *sorted((ROOT / "docs").glob("*.md"))]
GAS = {"box": {"width": 40, "height": 40, "boundary": "periodic"}, "fill": [{"count": 8, "temperature": 1}]}
# These pages quote the engine's own source.
FOR_CONTRIBUTORS = ("architecture.md", "building.md")


def samples(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(sample) for sample in found]


def each_page_with(language):
    pages = [page for page in PAGES if samples(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def lay_out_files(page):
    Path("scene.json").write_text(next(iter(samples(page, "json")), json.dumps(GAS)))
    Path("gas.json").write_text(json.dumps(GAS))
    Path("docs").symlink_to(ROOT / "docs")


@each_page_with("json")
def test_scenes(page):
    for sample in samples(page, "json"):
        run_command("run", write_scene(json.loads(sample)), "--until", 1)


@each_page_with("sh")
def test_commands(page):
    lay_out_files(page)
    lines = [line.removeprefix("build/") for sample in samples(page, "sh") for line in sample.splitlines()]
    script = "\n".join(line for line in lines if re.match(r"carom (?!view)|scene=", line))
    path = f"{CAROM.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", script], env=os.environ | {"PATH": path}, check=True)


@each_page_with("python")
def test_python(page, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    lay_out_files(page)
    names = {"__name__": "__main__"}
    for sample in samples(page, "python"):
        code = compile(sample, page, "exec")
        if "SLURMCluster" not in sample:
            exec(code, names)


@each_page_with("cpp")
def test_cpp(page):
    if page.name in FOR_CONTRIBUTORS:
        source = " ".join("".join(path.read_text() for path in (ROOT / "src").rglob("*pp")).split())
        assert [sample for sample in samples(page, "cpp") if " ".join(sample.split()) not in source] == []
        return
    lay_out_files(page)
    code = "".join(samples(page, "cpp"))
    whole = f"#include <carom/carom.hpp>\n#include <iostream>\nint main() {{\n{code}}}\n"
    Path("sample.cpp").write_text(code if "int main" in code else whole)
    libraries = ["-Wl,--start-group", *CAROM.parent.glob("src/*/lib*.a"), "-Wl,--end-group", "-lz", "-pthread"]
    subprocess.run(["c++", "-std=c++20", "-I", ROOT / "include", "sample.cpp", *libraries, "-o", "sample"], check=True)
    subprocess.run(["./sample"], input="".join(re.findall(r"Try `(.*?)`", page.read_text())), text=True, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_notebook_finds_the_gas_law(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    for cell in json.loads((ROOT / "examples/python/gas_law.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["ratios"] == pytest.approx(1.035, abs=0.05)
    assert names["start"].temperature > 1.5 * names["kt"]
    assert "<video" in names["film"]._repr_html_()
