"""Runs commands.txt in the current folder, and describes what each line did.

expected.json is this module's output with the environment variable CAROM naming the command of release 0.1.0.
"""

import csv
import hashlib
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from ...cli.support import PATIENCE, command

FOLDER = Path(__file__).parent
# These columns are exact states and events. The others are measurements, whose sums may be reordered.
EXACT_TABLES = {"final.csv", "events.csv", "table.csv", "shot.csv"}


def about(text):
    """A number to eight digits, in which the rounding error of a zero does not show."""
    return round(float(f"{float(text):.8g}"), 10) + 0.0


def describe_table(path):
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    if path.name not in EXACT_TABLES:
        rows = sorted([str(about(cell)) for cell in row] for row in rows)
    digests = [hashlib.sha256(" ".join(column).encode()).hexdigest()[:8] for column in zip(*rows, strict=True)]
    # A column is named with its place, since programs read by either.
    return {"rows": len(rows)} | {f"{place} {name}": digests[place] for place, name in enumerate(header)}


def describe_file(path):
    if path.suffix == ".csv":
        return describe_table(path)
    if path.suffix in (".png", ".gif"):
        with Image.open(path) as picture:
            return {"size": list(picture.size), "frames": getattr(picture, "n_frames", 1)}
    return {"empty": path.stat().st_size == 0}


def describe(line):
    words = shlex.split(line)
    before = set(Path().iterdir())
    screenless = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": os.getcwd()}
    done = subprocess.run(command(*words), capture_output=True, text=True, timeout=PATIENCE, env=screenless)
    result = {"status": done.returncode}
    if done.returncode == 0 and "--json" in words:
        result["summary"] = json.loads(done.stdout, parse_float=about)
        result["summary"]["collisions_per_second"] = "varies" if "collisions_per_second" in result["summary"] else None
    elif words[0] != "render":
        result["prints"] = bool(done.stdout)
    return result | {path.name: describe_file(path) for path in sorted(set(Path().iterdir()) - before)}


def transcript():
    shutil.copytree(FOLDER / "inputs", ".", dirs_exist_ok=True)
    lines = (FOLDER / "commands.txt").read_text().splitlines()
    return {line: describe(line) for line in lines if line and not line.startswith("#")}


if __name__ == "__main__":
    entries = [f"{json.dumps(line)}:\n  {json.dumps(result)}" for line, result in transcript().items()]
    print("{\n" + ",\n".join(entries) + "\n}")
