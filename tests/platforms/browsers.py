"""Drives Debian's Firefox and WebKitGTK, which Playwright cannot, by the commands of WebDriver."""

import base64
import http.client
import io
import itertools
import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

from PIL import Image

from ..cli.support import wait_for

PATIENCE = 600  # Seconds.
# Each command has a name in Firefox's protocol, Marionette, and a route in WebDriver's.
ROUTES = {
    "Navigate": ("POST", "/url"),
    "ExecuteAsyncScript": ("POST", "/execute/async"),
    "PerformActions": ("POST", "/actions"),
    "TakeScreenshot": ("GET", "/screenshot"),
    "SetWindowRect": ("POST", "/window/rect"),
    "SetTimeouts": ("POST", "/timeouts"),
}


class Browser:
    def __init__(self, send):
        self.send = send
        send("SetTimeouts", script=1000 * PATIENCE)
        send("SetWindowRect", width=1200, height=850)

    def evaluate(self, body, *arguments):
        """Runs the body of an async function, in which the arguments are `given`."""
        script = f"""const given = [...arguments], done = given.pop();
            (async () => {{ {body} }})()
              .then((value) => done({{ value }}), (error) => done({{ failure: `${{error}}` }}));"""
        outcome = self.send("ExecuteAsyncScript", script=script, args=arguments)
        assert "failure" not in outcome, outcome["failure"]
        return outcome.get("value")

    def text(self, selector):
        return self.evaluate("return document.querySelector(given[0]).textContent", selector)

    def bounds(self, selector):
        """Returns the element's left, top, right and bottom, in pixels."""
        body = (
            "const r = document.querySelector(given[0]).getBoundingClientRect(); return [r.x, r.y, r.right, r.bottom]"
        )
        return self.evaluate(body, selector)

    def point(self, selector, across=0.5, down=0.5):
        left, top, right, bottom = self.bounds(selector)
        return round(left + across * (right - left)), round(top + down * (bottom - top))

    def picture(self, selector):
        screen = Image.open(io.BytesIO(base64.b64decode(self.send("TakeScreenshot", full=False))))
        return screen.convert("RGB").crop(self.bounds(selector))

    def mouse(self, *steps):
        """Each step is a point to move to, or "down" or "up"."""
        actions = [
            {"type": f"pointer{step.title()}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": step[0], "y": step[1], "duration": 100}
            for step in steps
        ]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}
        self.send("PerformActions", actions=[mouse])

    def click(self, selector):
        self.mouse(self.point(selector), "down", "up")


@contextmanager
def running(words, display, home):
    environment = {**os.environ, "DISPLAY": display, "HOME": str(home)}
    with subprocess.Popen(words, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def firefox(display, home):
    # Firefox chooses a port and writes it into the profile. With no names looked up, it reaches only our server.
    (home / "user.js").write_text('user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n')
    port_file = home / "MarionetteActivePort"
    with running(["firefox-esr", "--marionette", "--no-remote", "--profile", home], display, home):
        port = int(wait_for(lambda: port_file.exists() and port_file.read_text()))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection, connection.makefile("rb") as stream:

            def receive():
                length = b"".join(itertools.takewhile(bytes.isdigit, iter(lambda: stream.read(1), b"")))
                return json.loads(stream.read(int(length)))

            def send(name, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                *_, error, result = receive()
                assert error is None, error
                return (result or {}).get("value")

            receive()
            send("NewSession")
            yield Browser(send)


@contextmanager
def webkit(display, home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def request(method, route, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        connection.request(method, route, json.dumps(body) if method == "POST" else None)
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def is_ready():
        with suppress(ConnectionRefusedError):
            return request("GET", "/status")["ready"]

    with running(["WebKitWebDriver", f"--port={port}"], display, home):
        wait_for(is_ready)
        session = "/session/" + request("POST", "/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda name, **parameters: request(ROUTES[name][0], session + ROUTES[name][1], parameters))
