"""Plays with carom view on a virtual screen, through real input events."""

import json
import os
import select
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

from .support import PATIENCE, command, wait_for

# The window fills the screen. Above its status bar, a pixel is one unit of a 400 by 400 box.
SIDE = 400
SIZE = f"{SIDE}x{SIDE + 51}"


@contextmanager
def virtual_screen(size):
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-br", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Window:
    def __init__(self, display, *words):
        self.display = display
        # Drawing without OpenGL starts sooner.
        self.environment = os.environ | {
            "ASAN_OPTIONS": "detect_leaks=0",  # The window system's libraries leak.
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        wait_for(lambda: self.picture().getbbox() is None)
        self.process = subprocess.Popen(
            command("view", *words, "--size", SIZE), env=self.environment, stdout=subprocess.PIPE, text=True
        )

    def wait_until_shown(self):
        wait_for(lambda: self.picture().getbbox() or self.process.poll() is not None)
        assert self.process.poll() is None
        self.point(1, 1)

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=PATIENCE)

    def keys(self, *names):
        self.send("key", *names)

    def point(self, x, y, *then):
        self.send("mousemove", x, SIDE - y, *then)

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def color_at(self, x, y):
        return self.picture().getpixel((x, SIDE - y))

    def save(self):
        """The scene, once the window has acted on every input so far."""
        self.keys("s")
        assert select.select([self.process.stdout], [], [], PATIENCE)[0]
        return json.loads(Path(self.process.stdout.readline().removeprefix("Saved ").strip()).read_text())
