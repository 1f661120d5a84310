"""Piles: running to rest, stalls, and the crowds that games make."""

import functools
import pickle

import numpy as np
import pytest

import carom

from ..cli.support import summary, write_scene
from ..cli.test_piles import POUR, PRESS


def test_a_pile_rests_at_the_time_and_with_the_bits_of_the_command_line():
    """This one takes long enough that the call comes back many times to look for Ctrl-C."""
    scene = {**POUR, "box": {"width": 60, "height": 60}, "fill": [{"count": 500, "radius": [0.7, 1], "speed": 2}]}
    world = carom.World(scene)
    world.advance_to_rest()
    expected = summary(write_scene(scene), "--until", "rest")
    assert (world.time, world.state_hash, world.kinetic_energy) == (expected["time"], expected["state_hash"], 0)
    world.advance_to_rest()
    assert world.time == expected["time"]


def test_an_elastic_gas_is_stuck_until_it_is_made_to_lose_energy():
    world = carom.World(box={"width": 40, "height": 80}, gravity=(0, -10), fill=[{"count": 100, "speed": 10}])
    with pytest.raises(carom.CaromError, match="will not come to rest") as caught:
        world.advance_to_rest()
    assert caught.value.kind == "stuck"
    world.change(restitution=0.3, friction=0.4, rolling_friction=0.05)
    world.advance_to_rest()
    assert world.kinetic_energy == 0


@pytest.mark.parametrize("scene", [POUR, {"box": POUR["box"], "fill": POUR["fill"], "drag": 1}])
def test_a_sweep_runs_to_rest(scene):
    table = carom.sweep(scene, {"restitution": [0.2, 0.5]}, until="rest", progress=False)
    assert list(table["kinetic_energy"]) == [0, 0]


def test_a_sweep_refuses_to_wait_for_a_gas_to_rest(gas):
    with pytest.raises(carom.CaromError, match="gravity"):
        carom.sweep(gas, {"restitution": [0.5]}, until="rest", progress=False)


def test_a_stalled_obstacle_catches_up_with_its_path_at_one_and_a_half_times_its_speed():
    press = {"name": "press", "from": [4, 0], "to": [4, 10], "path": [[0, 0, 0], [20, -20, 0]]}
    world = carom.World({**PRESS, "segments": [press]})

    def press_at(time):
        world.advance_to(time)
        found = world.obstacles[0]
        return found["offset"][0], found["velocity"][0], found["stalled"], found["stalled_time"]

    assert press_at(1) == (-1, -1, False, 0)
    assert press_at(5) == pytest.approx((-2, 0, True, 3), abs=0.01)
    assert pickle.loads(pickle.dumps(world)).obstacles == world.obstacles
    carom.World().add_obstacle(world.obstacles[0])
    world.remove(0)
    assert press_at(7) == pytest.approx((-5, -1.5, False, 3), abs=0.02)
    assert press_at(12) == pytest.approx((-12, -1, False, 3), abs=0.01)
    assert world.obstacles[0]["offset"] == pytest.approx([-12, 0], abs=1e-12)


@functools.cache
def pulled_to_one_point(restitution):
    """Steers 60 circles at the middle of a box in each frame of a second, and checks each frame."""
    fill = [{"count": 60, "radius": [10, 30], "speed": 50}]
    world = carom.World(box={"width": 800, "height": 600}, restitution=restitution, fill=fill)
    for frame in range(1, 61):
        world.set(velocities=2 * ((400, 300) - world.positions))
        energy, momentum = world.kinetic_energy, world.masses @ world.velocities
        world.advance_to(frame / 60)
        assert world.deepest_overlap < 1e-9
        assert world.kinetic_energy <= energy * (1 + 1e-12)
        assert world.masses @ world.velocities == pytest.approx(momentum, abs=1e-6 * np.sqrt(energy))
    return world


@pytest.mark.parametrize("restitution", [0, 0.3, 0.6])
def test_circles_that_are_pulled_to_one_point_pack_around_it(restitution):
    world = pulled_to_one_point(restitution)
    reach = np.hypot(*(world.positions - (400, 300)).T).max()
    assert (world.radii**2).sum() / reach**2 > 0.5


@pytest.mark.parametrize("restitution", [0.1, 0.2, 0.3, 0.45])
def test_pulled_circles_meet_no_cliff_at_a_middling_restitution(restitution):
    """Blows that rebound a little take a few waves to die out. A collapse would take tens of times as many."""
    dead, middling, lively = (pulled_to_one_point(each).counts.collisions for each in (0, restitution, 0.6))
    assert middling < 5 * max(dead, lively)
