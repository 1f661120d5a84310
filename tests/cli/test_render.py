import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from .support import PATIENCE, carom, command, files, read_table, refusal, wait_for, write_scene

GREEN = (0x45, 0xCB, 0x96)
ORANGE = (0xFF, 0x88, 0x00)

# At 100 by 50 pixels, the disc starts at pixel (20, 15) and moves 30 pixels to the right in a unit of time.
ONE_DISC = {
    "box": {"width": 10, "height": 5},
    "discs": [{"x": 2, "y": 3.5, "vx": 3, "radius": 1, "color": "#ff8800"}],
    "background": "#45cb96",
}


class Picture:
    """A picture or a clip, as ffmpeg decodes it."""

    def __init__(self, name):
        source = f"file:{name}"
        probe = json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", source]))
        self.stream = probe["streams"][0]
        self.size = (self.stream["width"], self.stream["height"])
        decode = ["ffmpeg", "-v", "error", "-i", source, "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba"]
        self.bytes = subprocess.check_output([*decode, "-"])
        self.frames = len(self.bytes) // (4 * self.size[0] * self.size[1])

    def rgba(self, x, y, frame=0):
        start = 4 * ((frame * self.size[1] + y) * self.size[0] + x)
        return tuple(self.bytes[start : start + 4])

    def rgb(self, x, y, frame=0):
        return self.rgba(x, y, frame)[:3]


def render(scene, out, *words):
    carom("render", write_scene(scene), "--out", out, *words)
    return Picture(out)


def svg_elements(name, tag):
    return list(ElementTree.parse(name).iter("{http://www.w3.org/2000/svg}" + tag))


def path_with_ffmpeg(script):
    """An environment in which `ffmpeg` is this shell script."""
    Path("bin").mkdir()
    Path("bin/ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
    Path("bin/ffmpeg").chmod(0o755)
    return {**os.environ, "PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"}


def test_a_png_shows_exactly_the_box_at_the_time_asked_for():
    picture = render(ONE_DISC, "a.PNG", "--at", 2, "--size", "100x50")
    assert picture.size == (100, 50)
    assert [picture.rgb(x, 15) for x in (68, 71, 88, 91)] == [GREEN, ORANGE, ORANGE, GREEN]
    assert {picture.rgb(0, 0), picture.rgb(99, 49), picture.rgb(80, 35)} == {GREEN}


def test_a_png_keeps_a_transparent_background():
    picture = render({**ONE_DISC, "background": "#00000000"}, "a.png", "--size", "100x50")
    assert (picture.rgba(0, 0)[3], picture.rgba(20, 15)) == (0, (*ORANGE, 255))


def test_a_still_picture_has_trails():
    picture = render({**ONE_DISC, "trails": 2}, "a.png", "--at", 2, "--size", "100x50")
    reds = [picture.rgb(x, 15)[0] for x in (10, 35, 65)]
    assert GREEN[0] == reds[0] < reds[1] < reds[2]


def test_an_svg_has_the_links_of_run_under_its_discs_and_the_box_s_proportions():
    carom("render", "classic", "--out", "a.svg", "--at", 3)
    carom("run", "classic", "--until", 3, "--links", "links.csv", "--out", "discs.csv")
    assert ElementTree.parse("a.svg").getroot().get("viewBox") == "0 0 1080 1080"
    assert len(svg_elements("a.svg", "line")) == len(read_table("links.csv")) > 0
    heights = [float(circle.get("cy")) for circle in svg_elements("a.svg", "circle")]
    assert heights == pytest.approx([1080 - disc["y"] * 1080 / 500 for disc in read_table("discs.csv")], abs=0.001)
    text = Path("a.svg").read_text()
    assert text.rindex("<line") < text.index("<circle")


def test_a_gif_has_every_frame_an_odd_size_and_exact_colours():
    clip = render(ONE_DISC, "a.gif", "--until", 2.1, "--fps", 10, "--size", "101x51")
    assert (clip.size, clip.frames, float(clip.stream["duration"])) == ((101, 51), 21, 2.1)
    assert [clip.rgb(20, 15), clip.rgb(20, 15, 20), clip.rgb(80, 15, 20)] == [ORANGE, GREEN, ORANGE]


def test_an_mp4_rounds_an_odd_size_up_and_follows_at_and_playback():
    clip = render(ONE_DISC, "a.mp4", "--at", 1, "--until", 2, "--playback", 0.5, "--fps", 5, "--size", "99x49")
    assert (clip.size, clip.frames, clip.stream["pix_fmt"]) == ((100, 50), 10, "yuv420p")
    assert clip.rgb(50, 15) == pytest.approx(ORANGE, abs=6)
    assert clip.rgb(50, 15, 9) == pytest.approx(GREEN, abs=6)


def test_a_gif_is_held_to_the_rate_that_browsers_play():
    done = carom("render", "classic", "--out", "a.gif", "--until", 0.2, "--fps", 60, "--size", "20x20")
    assert "50 frames a second" in done.stderr
    assert Picture("a.gif").frames == 10


def test_without_a_box_the_discs_stay_in_view_for_the_whole_clip():
    clip = render({"discs": ONE_DISC["discs"]}, "a.gif", "--until", 10, "--fps", 1, "--size", "100x20")
    assert clip.rgb(4, 10) == clip.rgb(95, 10, 9) == ORANGE


@pytest.mark.parametrize("name", ["-y.gif", "pipe:1.mp4", "100%d $(x) 'é'.gif"])
def test_a_file_name_stays_a_name(name):
    carom("render", "classic", f"--out={name}", "--until", 0.1, "--size", "16x16")
    assert files() == [name]
    assert Picture(name).frames == 3


def test_memory_does_not_grow_with_the_length_of_a_gif():
    def peak_kilobytes(until):
        words = command("render", write_scene(ONE_DISC), "--out", "a.gif", "--until", until, "--size", "400x200")
        _, status, usage = os.wait4(os.posix_spawn(words[0], words, os.environ), 0)
        assert status == 0
        return usage.ru_maxrss  # The larger of carom's and ffmpeg's.

    # Keeping the 300 frames would take 94 MB.
    assert peak_kilobytes(10) < peak_kilobytes(1) + 20_000


def test_a_missing_ffmpeg_says_how_to_get_it_and_keeps_the_old_file():
    Path("a.gif").write_text("old")
    done = carom("render", "classic", "--out", "a.gif", "--until", 1, status=1, env={"PATH": str(Path.cwd())})
    assert "apt install ffmpeg" in done.stderr
    assert (files(), Path("a.gif").read_text()) == (["a.gif"], "old")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo 'Unknown encoder' >&2; exit 8", "status 8: Unknown encoder"),
        ('for last; do :; done; echo half > "${last#file:}"; cat > /dev/null; exit 1', "status 1"),
        ("yes | head -c 1000000 >&2; kill -KILL $$", "signal 9"),
        ("cat > /dev/null", "stopped before the clip was whole"),
    ],
)
def test_a_failing_ffmpeg_is_quoted_and_keeps_the_old_file(script, words):
    Path("a.mp4").write_text("old")
    arguments = ["render", "classic", "--out", "a.mp4", "--until", 1, "--size", "99x99"]
    [line] = carom(*arguments, status=1, env=path_with_ffmpeg(script)).stderr.splitlines()
    assert words in line
    assert (files(), Path("a.mp4").read_text()) == (["a.mp4", "bin"], "old")


@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_a_clip_that_cannot_be_written_out_is_a_failure(name):
    environment = path_with_ffmpeg(f'trap "" XFSZ; ulimit -f 2; exec {shutil.which("ffmpeg")} "$@"')
    carom("render", "classic", "--out", name, "--until", 0.5, "--size", "99x99", status=1, env=environment)
    assert files() == ["bin"]


def test_ctrl_c_leaves_no_half_file():
    words = command("render", "classic", "--out", "a.gif", "--until", 9999)
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for(lambda: any(os.path.getsize(name) for name in files()))
            process.send_signal(signal.SIGINT)
            assert "interrupt" in process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    assert process.returncode != 0
    assert files() == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--out a.jpg", ".png, .svg, .gif or .mp4"),
        ("--out a.gif", "--until"),
        ("--out a.gif --at 2 --until 2", "later than"),
        ("--out a.gif --until 1e9", "frames"),
        ("--out a.mp4 --until 1 --fps 5000", "--fps"),
        ("--out a.png --fps 30", "--fps"),
        ("--out a.png --size 20000x10", "--size"),
        ("--out a.png --size 9000x9000", "--size"),
        ("--out missing/a.png", "missing/a.png"),
    ],
)
def test_options_that_do_not_go_together_are_refused(words, cause):
    assert cause in refusal("render", "classic", *words.split())
    assert files() == []


def test_an_mp4_states_its_colour_space():
    carom("render", "classic", "--out", "a.mp4", "--until", 0.1, "--size", "32x32")
    stream = Picture("a.mp4").stream
    tags = [stream.get(f"color_{name}") for name in ("range", "space", "primaries", "transfer")]
    assert tags == ["tv", "bt709", "bt709", "iec61966-2-1"]


def test_a_clip_just_over_the_limit_gives_its_exact_length():
    assert "have 1000001 frames" in refusal("render", "classic", "--out", "a.gif", "--fps", 1, "--until", 1_000_001)


def test_arcs_and_polygons_are_drawn_in_their_colours_where_they_have_moved_to():
    notched = [[1, 1], [4, 1], [4, 4], [2.5, 2], [1, 4]]
    scene = {
        "box": {"width": 10, "height": 5},
        "polygons": [{"points": notched, "color": "#ff8800", "velocity": [1, 0]}],
        "arcs": [{"x": 8, "y": 2, "radius": 1.5, "angles": [0, 180], "color": "#ff8800"}],
        "background": "#45cb96",
    }
    picture = render(scene, "a.png", "--size", "1000x500", "--at", 1)
    assert [picture.rgb(*at) for at in [(480, 380), (210, 150), (800, 150)]] == [ORANGE] * 3
    assert [picture.rgb(*at) for at in [(150, 380), (350, 200), (800, 450), (800, 250)]] == [GREEN] * 4
    drawing = render(scene, "a.svg", "--size", "1000x500", "--at", 1)
    for at in [(480, 380), (210, 150), (800, 150), (150, 380), (350, 200), (800, 450), (800, 250)]:
        assert drawing.rgb(*at) == picture.rgb(*at)
