import pytest

from ..cli.conftest import in_empty_folder

__all__ = ["in_empty_folder"]


@pytest.fixture
def gas():
    return {
        "box": {"width": 20, "height": 16, "boundary": "periodic"},
        "fill": [{"count": 100, "radius": [0.4, 0.5], "mass": [1, 2], "temperature": 1, "color": "orange"}],
    }
