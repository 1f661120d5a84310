"""Firefox and WebKitGTK give the native bits, draw, and answer the pointer."""

import functools
import json
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ..cli.support import ROOT, wait_for
from ..cli.test_hashes import HASHES
from ..cli.window import virtual_screen
from .browsers import firefox, webkit

STAGE = "/tests/platforms/page.html"
RED, GREEN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 0)
# A script that the driver runs may not import modules in every browser, so the page does.
IMPORT_CAROM = """
    const script = Object.assign(document.createElement("script"), { type: "module" });
    script.text = 'import * as carom from "/web/dist/carom.js"; window.imported(carom);';
    const carom = await new Promise((resolve) => { window.imported = resolve; document.head.append(script); });"""


@pytest.fixture(scope="module")
def origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=ROOT)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with virtual_screen("1280x900") as display, request.param(display, tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def visit(browser, origin):
    def go(path):
        browser.send("Navigate", url=origin + path)
        wait_for(lambda: browser.evaluate("return !document.querySelector('[aria-busy=true]')"))

    return go


def share_of(picture, color):
    counts = {each: count for count, each in picture.getcolors(picture.width * picture.height)}
    return counts.get(color, 0) / (picture.width * picture.height)


def is_colourful(picture):
    """Tells whether some hundreds of pixels have strong colours, as discs and cloth do and an empty page does not."""
    return sum(picture.convert("HSV").getchannel("S").histogram()[100:]) > 300


def test_every_built_in_scene_has_its_hash(browser, visit):
    visit(STAGE)
    rows = json.loads(HASHES.read_text())
    run = """
        for (const row of given[0]) {
          const world = await carom.World.create(row.scene);
          world.advanceTo(row.time);
          row.hash = world.stateHash;
        }
        return given[0];"""
    assert browser.evaluate(IMPORT_CAROM + run, [{**row, "hash": ""} for row in rows]) == rows


@pytest.mark.parametrize("renderer", ["software", "webgl"])
def test_mount_draws_and_its_disc_is_dragged(browser, visit, renderer):
    visit(STAGE)
    discs = [{"x": 100, "y": 300, "radius": 40, "color": "#ff0000"}]
    scene = {"box": {"width": 400, "height": 400}, "background": "#000000", "discs": discs}
    mount = "return (await carom.mount('#stage', ...given)).renderer"
    assert browser.evaluate(IMPORT_CAROM + mount, scene, {"drag": True, "renderer": renderer}) == renderer
    wait_for(lambda: browser.picture("#stage").getpixel((100, 100)) == RED)
    browser.mouse((100, 100), "down", (200, 150), (300, 250))
    wait_for(lambda: [browser.picture("#stage").getpixel(at) for at in [(100, 100), (300, 250)]] == [BLACK, RED])
    browser.mouse("up")


def test_the_drop_in_draws_moves_and_adds_particles_at_a_click(browser, visit):
    visit(STAGE)
    particles = {
        "number": {"value": 5, "density": {"enable": False}},
        "color": {"value": "#00ff00"},
        "size": {"value": 10},
        "line_linked": {"enable": False},
        "move": {"out_mode": "bounce", "bounce": True},
    }
    events = {"onhover": {"enable": False}, "onclick": {"enable": True, "mode": "push"}}
    config = {"particles": particles, "interactivity": {"events": events, "modes": {"push": {"particles_nb": 5}}}}
    browser.evaluate("particlesJS('stage', JSON.parse(given[0]))", json.dumps(config))

    def discs_shown():
        inside_of_a_disc = 3.14 * 9.5**2 / 400**2
        return round(share_of(browser.picture("#stage"), GREEN) / inside_of_a_disc)

    wait_for(lambda: discs_shown() == 5)
    first = browser.picture("#stage").tobytes()
    wait_for(lambda: browser.picture("#stage").tobytes() != first)
    browser.click("#stage")
    wait_for(lambda: discs_shown() == 10)


def test_the_playground_runs_a_scene_and_steps_to_a_collision(browser, visit):
    visit("/web/dist/playground/index.html#classic")
    wait_for(lambda: is_colourful(browser.picture("#stage")))
    wait_for(lambda: re.match("[1-9]", browser.text("#clock")))
    browser.click("#step")
    wait_for(lambda: re.match(r"Disc \d+ hit", browser.text("#status")))


def test_a_ball_of_the_lesson_is_dragged_round_the_other(browser, visit):
    visit("/web/dist/playground/collision.html")
    wait_for(lambda: browser.text("#energy-before") == "22.00 J")
    assert is_colourful(browser.picture("#diagram"))
    (mass_left, _, mass_right, _), (speed_left, _, speed_right, _) = map(browser.bounds, ("#mass-a", "#speed-a"))
    assert mass_right - mass_left == pytest.approx(speed_right - speed_left, abs=1), "a slider is out of its cell"
    x, y = browser.point("#diagram")
    browser.mouse(browser.point("#ball-b"), "down", (x, y - 100), "up")
    wait_for(lambda: browser.evaluate("return document.querySelector('#ball-b').getAttribute('aria-valuenow')") == "90")


def test_a_shot_is_aimed_and_played_on_the_table(browser, visit):
    visit("/web/dist/playground/table.html")
    wait_for(lambda: is_colourful(browser.picture("#table")))

    def aim():
        return float(browser.evaluate("return document.querySelector('#aim').value"))

    browser.mouse(browser.point("#table", 0.15, 0.8), "down", "up")
    wait_for(lambda: aim() < -135)
    before = browser.text("#report")
    browser.click("#shoot")
    wait_for(lambda: browser.text("#report") != before and re.search("[Hh]it", browser.text("#report")))
