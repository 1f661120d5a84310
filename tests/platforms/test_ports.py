"""The command gives the same bits and files with libc++, on aarch64 and on Windows as build/carom does."""

import json
import os
import re
import signal
from pathlib import Path

import pytest
from PIL import Image

from ..cli.support import FOREVER, ROOT, carom, files, summary, wait_for, write_scene
from ..cli.test_hashes import HASHES
from ..cli.test_package import output_of
from .ports import AARCH64, LIBCPP, PATIENCE, WINDOWS

ROWS = json.loads(HASHES.read_text())


@pytest.fixture(params=[LIBCPP, AARCH64, WINDOWS], ids=["libcpp", "aarch64", "windows"])
def port(request):
    return request.param


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["scene"])
def test_a_built_in_scene_has_its_hash_also_across_a_checkpoint_in_either_direction(port, row):
    scene, time = row["scene"], row["time"]
    assert port.summary(scene, "--until", time)["state_hash"] == row["hash"]
    carom("run", scene, "--until", time / 8, "--checkpoint", "native.carom")
    port.run("run", "native.carom", "--until", time / 4, "--checkpoint", "ported.carom")
    assert summary("ported.carom", "--until", time)["state_hash"] == row["hash"]


@pytest.mark.parametrize("name", ["gas", "pile", "table"])
def test_a_checkpoint_of_the_first_release_goes_on_alike(port, name):
    fixture = ROOT / f"tests/checkpoints/{name}-v1.carom"
    until = json.loads(fixture.with_suffix(".json").read_text())["time"] + 1
    assert port.summary(fixture, "--until", until)["state_hash"] == summary(fixture, "--until", until)["state_hash"]


def test_a_large_gas_on_threads_gives_the_same_bits(port):
    box = {"width": 400, "height": 400, "boundary": "periodic"}
    scene = write_scene({"box": box, "fill": [{"count": 70_000, "radius": 0.5, "temperature": 1}]})
    ported = port.summary(scene, "--until", 2, "--threads", 2)
    assert ported["state_hash"] == summary(scene, "--until", 2, "--threads", 1)["state_hash"]


def test_a_resumed_run_goes_on_with_its_files(port, gas):
    def outputs(name):
        return ["--every", 1, "--trajectory", f"{name}.xyz", "--events", f"{name}.csv", "--checkpoint", f"{name}.carom"]

    carom("run", gas, "--until", 4, *outputs("whole"))
    port.run("run", gas, "--until", 2, *outputs("parts"))
    with open("parts.xyz", "a") as trajectory:
        trajectory.write("A killed run leaves more than its checkpoint knows of.\n" * 10_000)
    port.run("run", "parts.carom", "--until", 4, *outputs("parts"))
    for ending in (".xyz", ".csv"):
        assert Path("parts" + ending).read_bytes() == Path("whole" + ending).read_bytes()


@pytest.mark.parametrize("scene", ["constellation", "break"])
def test_pictures_are_the_same(port, scene):
    for name in ("picture.png", "picture.svg"):
        words = ["render", scene, "--at", 1, "--size", "320x200", "--out"]
        carom(*words, "native-" + name)
        port.run(*words, name)
    assert Image.open("picture.png").tobytes() == Image.open("native-picture.png").tobytes()
    assert Path("picture.svg").read_bytes() == Path("native-picture.svg").read_bytes()


def test_a_file_is_replaced_in_one_step_and_not_by_a_failed_run(port):
    name = "конец 終.csv"
    Path(name).write_text("old")
    os.link(name, "link")
    assert "cannot write" in port.run("run", "classic", "--until", 1, "--out", name, "--events", "none/a.csv", status=2)
    assert Path(name).read_text() == "old"
    port.run("run", "classic", "--until", 1, "--out", name)
    # Writing into the old file would have changed its other name too.
    assert Path("link").read_text() == "old"
    assert files() == ["link", name]
    carom("run", "classic", "--until", 1, "--out", "native.csv")
    assert Path(name).read_bytes() == Path("native.csv").read_bytes()
    assert port.summary(name, "--until", 0)["discs"] == 40
    assert port.summary(write_scene({"discs": name}), "--until", 0)["discs"] == 40


def test_a_pipe_is_read_and_a_device_is_written(port):
    dump = ROOT / "tests/cases/files/mass-called-m.dump"
    device = "NUL" if port is WINDOWS else "/dev/null"
    piped = port.summary("-", "--format", "dump", "--until", 2, "--out", device, input=dump.read_text())
    assert piped["state_hash"] == summary(dump, "--until", 2)["state_hash"]
    assert files() == []


def test_a_running_run_keeps_a_second_out_and_ends_cleanly_at_ctrl_c(port, gas):
    outputs = ["--every", 100, "--series", "s.csv", "--checkpoint", "run.carom", "--until", FOREVER]
    with port.start("run", gas, *outputs, "--checkpoint-every", 0, "--out", "end.csv") as process:
        try:
            wait_for(lambda: Path("run.carom").exists() and Path("s.csv").read_text().count("\n") > 2)
            assert "another run is still writing it" in port.run("run", "run.carom", *outputs, status=2)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    assert "interrupted at time" in errors
    assert files() == ["end.csv", gas, "run.carom", "s.csv"]


def test_a_run_goes_on_while_others_read_its_checkpoint(port, gas):
    with port.start("run", gas, "--checkpoint", "run.carom", "--checkpoint-every", 0, "--until", FOREVER) as process:
        try:
            wait_for(Path("run.carom").exists)
            for _ in range(100):
                with port.start("run", "run.carom", "--until", 0) as reader:
                    errors = reader.communicate(timeout=PATIENCE)[1]
                assert reader.returncode == 0 or "is before the checkpoint's time" in errors
                assert process.poll() is None, process.stderr.read()
        finally:
            process.kill()


def test_aarch64_uses_neon_and_no_fused_multiply_add():
    core = AARCH64.executable.parent / "src/core/libcarom_core.a"
    code = output_of("aarch64-linux-gnu-objdump", "--disassemble", core)
    assert re.search(r"fmul\s+v\d+\.2d", code)
    assert not re.findall(r"\b(?:fn?m(?:add|sub)|fml[as]|fcmla)\b", code)


def test_libcpp_is_the_only_cpp_library():
    needed = output_of("objdump", "--private-headers", LIBCPP.executable)
    assert "libc++.so" in needed
    assert "libstdc++" not in needed


def test_windows_hands_ffmpeg_its_arguments_and_every_frame():
    """Debian has no ffmpeg for Windows, so a small program stands in for it."""
    words = ["render", "classic", "--until", 0.1, "--size", "40x30", "--out", "two words/clip.gif"]
    Path("two words").mkdir()
    assert "is not on the PATH" in WINDOWS.run(*words, status=1)
    Path("bin").mkdir()
    output_of("x86_64-w64-mingw32-g++-posix", Path(__file__).with_name("fake_ffmpeg.cpp"), "-static", "-obin/ffmpeg")
    path = str(Path("bin").resolve())
    WINDOWS.run(*words, WINEPATH=path)
    assert Path("two words/clip.gif").read_text() == f"1024 bytes of palette, {3 * 40 * 30 * 4} of frames"
    assert "status 3: no palette" in WINDOWS.run(*words[:-1], "two words/clip.mp4", status=1, WINEPATH=path)
    assert os.listdir("two words") == ["clip.gif"]
