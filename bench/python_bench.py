"""What calling from Python costs: the same one-second run from Python and from the command. The target is under 2%."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import carom

ROUNDS = 9
COMMAND = Path(sys.executable).with_name("carom")
SCENE = {
    "box": {"width": 45, "height": 45, "boundary": "periodic"},
    "fill": [{"count": 1024, "radius": 0.5, "temperature": 1}],
}

Outcome = tuple[float, str]  # Seconds in the run itself, without starting up, and the state's hash.


def from_command(scene: Path, until: float) -> Outcome:
    words = [str(COMMAND), "run", str(scene), "--until", repr(until), "--threads", "1", "--json"]
    summary = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
    return summary["collisions"] / summary["collisions_per_second"], summary["state_hash"]


def from_python(scene: Path, until: float, frames: int = 0) -> Outcome:
    world = carom.World(scene)
    world.set_threads(1)
    start = time.perf_counter()
    if frames:
        for _ in world.frames(until, every=until / frames):
            pass
    else:
        world.advance_to(until)
    return time.perf_counter() - start, world.state_hash


def compare(scene: Path) -> None:
    until = 200 / min(from_command(scene, 200)[0] for _ in range(3))
    jobs: dict[str, Callable[[], Outcome]] = {
        "carom run": lambda: from_command(scene, until),
        "Python, advance_to": lambda: from_python(scene, until),
        "Python, 100 frames of arrays": lambda: from_python(scene, until, frames=100),
    }
    # The jobs take turns, so that each has its share of the quiet spells.
    rounds = [[job() for job in jobs.values()] for _ in range(ROUNDS)]
    if len({state_hash for outcomes in rounds for _, state_hash in outcomes}) != 1:
        sys.exit("The runs ended in different states.")
    print(f"The cost of calling from Python: 1,024 discs, one thread, best of {ROUNDS}")
    best = [min(outcomes)[0] for outcomes in zip(*rounds, strict=True)]
    for name, seconds in zip(jobs, best, strict=True):
        print(f"{name:30}{seconds:8.3f} s{seconds / best[0] - 1:+9.1%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "gas.json")
        path.write_text(json.dumps(SCENE))
        compare(path)
