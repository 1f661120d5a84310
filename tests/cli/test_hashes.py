"""Every front end must give the hashes in tests/hashes.json.

After a change that is meant to alter the bits, or a new scene, rewrite it with `python3 -m tests.cli.test_hashes`.
"""

import json

from .support import ROOT, summary

HASHES = ROOT / "tests/hashes.json"
TIME = 10


def measure():
    names = sorted(path.stem for path in (ROOT / "scenes").glob("*.json"))
    return [{"scene": name, "time": TIME, "hash": summary(name, "--until", TIME)["state_hash"]} for name in names]


def test_every_built_in_scene_has_its_shared_hash():
    assert measure() == json.loads(HASHES.read_text()), __doc__


if __name__ == "__main__":
    HASHES.write_text("[\n" + ",\n".join(f"  {json.dumps(row)}" for row in measure()) + "\n]\n")
