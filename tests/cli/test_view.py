import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from .support import PATIENCE, carom, summary, wait_for, write_scene
from .window import SIDE, SIZE, Window, virtual_screen

RED, BLUE, GREEN, WHITE = (255, 0, 0), (0, 0, 255), (0, 128, 0), (255, 255, 255)
PAIR = {
    "box": {"width": SIDE, "height": SIDE},
    "discs": [
        {"x": 100, "y": 200, "vx": 20, "radius": 20, "color": "#ff0000"},
        {"x": 300, "y": 200, "radius": 20, "color": "#0000ff"},
    ],
    "links": {"distance": 210, "color": "#ffffff", "opacity": 1, "width": 6},
    "background": "#008000",
}


@pytest.fixture(scope="module")
def display():
    with virtual_screen(SIZE) as name:
        yield name


@pytest.fixture
def view(display):
    windows = []

    def start(*words):
        windows.append(Window(display, *words))
        windows[-1].wait_until_shown()
        return windows[-1]

    yield start
    for window in windows:
        window.send("mouseup", 1)  # The screen outlives the window, and would keep the button down.
        window.process.kill()
        window.process.communicate()


@pytest.fixture
def pair(view):
    return view(write_scene(PAIR), "--paused")


def state(scene, index):
    return [scene["discs"][index].get(key, 0) for key in ("x", "y", "vx", "vy")]


def test_it_draws_the_scene_and_quits(pair):
    places = [(100, 200), (300, 200), (200, 200), (200, 100)]
    wait_for(lambda: [pair.color_at(*place) for place in places] == [RED, BLUE, WHITE, GREEN])
    pair.keys("q")
    assert pair.process.wait(PATIENCE) == 0


def test_space_plays_and_pauses_and_r_restarts(pair):
    began = time.monotonic()
    pair.keys("space")
    wait_for(lambda: pair.color_at(83, 200) == GREEN)
    pair.keys("space")
    paused = pair.save()
    assert 102 < state(paused, 0)[0] <= 100 + 20 * (time.monotonic() - began + 0.1)
    assert pair.save() == paused
    pair.keys("r")
    assert state(pair.save(), 0) == [100, 200, 20, 0]


def test_a_checkpoint_opens_and_restarts_at_its_own_time(view):
    carom("run", write_scene(PAIR), "--until", 2, "--checkpoint", "run.carom")
    window = view("run.carom", "--paused")
    assert window.color_at(140, 210) == RED
    window.keys("n")
    assert state(window.save(), 0) == [260, 200, 0, 0]
    window.keys("r")
    assert state(window.save(), 0) == [140, 200, 20, 0]


def test_n_steps_to_the_next_collision_and_the_status_shows_it(pair):
    def status():
        return pair.picture().crop((0, SIDE, SIDE, SIDE + 51)).tobytes()

    before = status()
    pair.keys("n")
    scene = pair.save()
    assert (state(scene, 0), state(scene, 1)) == ([260, 200, 0, 0], [300, 200, 20, 0])
    wait_for(lambda: status() != before)


def test_on_a_table_n_steps_into_a_pocket_and_no_ball_is_added_off_the_cloth(view):
    scene = {"table": "pool-7ft", "discs": [{"x": 0.2, "y": 0.2, "vx": -1, "vy": -1}, {"x": 1, "y": 0.5}]}
    window = view(write_scene(scene), "--paused")
    window.point(200, 380, "key", "a", "n")
    assert [state(window.save(), 0)[:2], len(window.save()["discs"])] == [[1, 0.5], 1]


def test_faster_and_slower_double_and_halve_the_rate(view):
    # With no collision to come, a step covers ten seconds' worth.
    window = view(write_scene({"discs": [{"vx": 1}]}), "--paused")
    window.keys("plus", "Up", "n")
    assert state(window.save(), 0)[0] == 40
    window.keys("minus", "Down", "minus", "n")
    assert state(window.save(), 0)[0] == 45


def test_a_disc_is_dragged_but_not_into_another_or_out_of_the_box(pair):
    pair.point(105, 200, "mousedown", 1)
    pair.point(65, 300)
    wait_for(lambda: pair.color_at(60, 300) == RED)
    pair.point(300, 210, "sleep", 0.2)
    assert state(pair.save(), 0) == [60, 300, 20, 0]
    pair.point(1, 100, "sleep", 0.2)
    pair.save()
    pair.send("sleep", 0.2, "mouseup", 1)
    assert state(pair.save(), 0) == [20, 100, 20, 0]


def test_while_playing_a_dragged_disc_strikes_the_one_in_its_way(pair):
    pair.point(100, 200, "mousedown", 1, "key", "space")
    pair.point(370, 200)
    wait_for(lambda: state(pair.save(), 1)[0] != 300)
    scene = pair.save()
    assert state(scene, 0)[0] < state(scene, 1)[0]


def test_a_disc_is_thrown_the_way_the_pointer_goes(pair):
    pair.point(300, 200, "mousedown", 1, "sleep", 0.2, "mousemove_relative", "--", -30, -60, "mouseup", 1)
    x, y, vx, vy = state(pair.save(), 1)
    assert (x, y) == (270, 260)
    assert vy == pytest.approx(-2 * vx)
    assert vy > 0


def test_discs_are_added_and_removed(pair):
    pair.point(100, 100, "click", 3)
    pair.point(200, 100, "key", "a")
    pair.point(230, 100, "key", "a")  # No room.
    pair.point(100, 200, "click", 3)
    pair.point(300, 200, "key", "x")
    places = [(disc["x"], disc["y"]) for disc in pair.save()["discs"]]
    assert places == [(100.5, 99.5), (200.5, 99.5)]


def test_links_switch_and_change_their_reach(pair):
    for key, color in [("l", GREEN), ("l", WHITE), ("bracketleft", GREEN), ("Right", WHITE)]:
        pair.keys(key)
        wait_for(lambda color=color: pair.color_at(200, 200) == color)
    pair.keys("bracketright")
    assert pair.save()["links"]["distance"] == pytest.approx(231)


def test_the_view_zooms_about_the_pointer_pans_and_fits(pair):
    pair.point(100, 200, "click", "--repeat", 4, "--delay", 1, 4)
    wait_for(lambda: pair.color_at(100, 240) == RED)
    pair.point(200, 100, "mousedown", 1, "mousemove_relative", 150, 0, "mouseup", 1)
    wait_for(lambda: pair.color_at(250, 240) == RED)
    pair.keys("f")
    wait_for(lambda: pair.color_at(300, 200) == BLUE)


def test_escape_closes_the_help_and_then_the_window(pair):
    pair.keys("h")
    wait_for(lambda: pair.color_at(200, 100) != GREEN)
    pair.keys("Escape")
    wait_for(lambda: pair.color_at(200, 100) == GREEN)
    assert pair.process.poll() is None
    pair.keys("Escape")
    assert pair.process.wait(PATIENCE) == 0


def test_a_saved_scene_is_the_same_scene_in_a_new_file(view):
    Path("diffusion-1.json").write_text("precious")
    view("diffusion", "--paused").save()
    assert Path("diffusion-1.json").read_text() == "precious"
    assert summary("diffusion-2.json", "--until", 1)["state_hash"] == summary("diffusion", "--until", 1)["state_hash"]
    for name in ("diffusion", "diffusion-2.json"):
        carom("render", name, "--out", f"{name}.svg")
    assert Path("diffusion-2.json.svg").read_text() == Path("diffusion.svg").read_text()


# X numbers the keys by their places. Each list steps, lengthens the links, saves and quits. A French keyboard
# has Latin letters in other places, and there the label counts.
@pytest.mark.parametrize(
    ("layout", "keys"),
    [("ru", (57, 35, 39, 24)), ("gr", (57, 35, 39, 24)), ("il", (57, 35, 39, 24)), ("fr", (57, 114, 39, 38))],
)
def test_the_letter_keys_work_in_any_layout(view, display, layout, keys):
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)
    try:
        window = view(write_scene(PAIR), "--paused")
        window.keys(*keys)
        assert window.process.wait(PATIENCE) == 0
    finally:
        subprocess.run(["setxkbmap", "-display", display, "us"], check=True)
    scene = json.loads(Path("scene-1.json").read_text())
    assert (state(scene, 0), scene["links"]["distance"]) == ([260, 200, 0, 0], pytest.approx(231))


def test_a_scene_too_heavy_to_keep_up_with_still_answers(view):
    window = view("--count", 5000, "--radius", 2, "--playback", 1e9)
    assert window.save()["discs"] != window.save()["discs"]
    window.keys("q")
    assert window.process.wait(PATIENCE) == 0


@pytest.mark.release_only
def test_without_a_display_it_says_so():
    screenless = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": os.getcwd()}
    assert "cannot show a window" in carom("view", status=1, env=screenless).stderr


def test_a_poured_pile_comes_to_rest_and_falls_when_its_foot_is_pulled(view):
    shaft = [{"from": [x, 0], "to": [x, 300]} for x in (179.5, 220.5)]
    discs = [{"x": 200, "y": y, "radius": 20} for y in (50, 120, 190)]
    laws = {"gravity": [0, -4000], "restitution": 0.3}
    window = view(write_scene({"box": PAIR["box"], "segments": shaft, "discs": discs} | laws))

    def rests_at(heights):
        scene = window.save()
        states = [state(scene, index) for index in range(3)]
        is_still = all(each[2:] == [0, 0] for each in states[1:])
        return is_still and [each[1] for each in states] == pytest.approx(heights, abs=1.5)

    wait_for(lambda: rests_at([20, 60, 100]))
    # Only while paused can the disc be lifted through the shaft's wall. The hand then bears it.
    window.keys("space")
    window.point(200, 20, "mousedown", 1)
    window.point(80, 250)
    wait_for(lambda: state(window.save(), 0)[1] > 200)
    window.keys("space")
    wait_for(lambda: rests_at([250, 20, 60]))
