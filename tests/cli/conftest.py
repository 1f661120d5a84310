import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def gas():
    """A scene file with some hundreds of collisions per unit of time."""
    scene = {
        "box": {"width": 30, "height": 30, "boundary": "periodic"},
        "fill": [{"count": 300, "radius": 0.5, "temperature": 1}],
        "links": {"distance": 2},
    }
    Path("gas.json").write_text(json.dumps(scene))
    return "gas.json"
