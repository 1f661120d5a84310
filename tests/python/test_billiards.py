import pickle
import runpy

import numpy as np
import pytest

import carom

from ..cli.support import ROOT, summary

RACKED = {"table": "pool-9ft", "rack": {"game": "nine-ball", "gap": 2e-4}}


def test_a_shot_is_the_command_s_break():
    scene = carom.examples()["break"]
    world = carom.World("break", strike=None)
    world.record_collisions()
    shot = world.shoot(**scene["strike"])
    expected = summary("break", "--until", "rest")
    assert (shot.time, shot.state_hash) == (expected["time"], expected["state_hash"]) == (world.time, world.state_hash)
    assert shot.first_hit == 1
    assert len(shot.cushions) == expected["obstacle_collisions"]
    fallen = shot.collisions[shot.collisions["b_is"] == carom.Party.POCKET]
    assert shot.pocketed == fallen[["a", "b"]].tolist()
    assert world.counts.pocketed == len(fallen) == 2
    np.testing.assert_array_equal(shot.positions, world.positions)


def test_a_batch_broadcasts_and_equals_its_shots_one_by_one():
    world = carom.World(RACKED)
    before = world.state_hash
    shots = world.try_shots(speed=[[3], [8]], aim=[*np.linspace(-1, 1, 19), 90], tip=(0.1, -0.2))
    assert len(shots) == 40
    assert world.state_hash == before
    assert shots.pocketed.any()
    for i, strike in enumerate(shots.strikes):
        alone = world.clone().shoot(*strike)
        assert shots[i].state_hash == alone.state_hash
        assert shots.first_hit[i] == (-1 if alone.first_hit is None else alone.first_hit)
        assert {ball: shots.pocket[i, ball] for ball in np.flatnonzero(shots.pocketed[i])} == dict(alone.pocketed)
        np.testing.assert_array_equal(shots.cushions[i], np.bincount(alone.cushions, minlength=10))
        np.testing.assert_array_equal(shots.positions[i, alone.ids], alone.positions)
    assert shots[-1].state_hash == alone.state_hash
    assert world.try_shots([]).positions.shape == (0, 10, 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda world: world.strike(1, tip=(0.5, 0.1)), "miscue"),
        (lambda world: world.shoot(1, ball=12), "12"),
        (lambda world: world.try_shots([1] * 70 + [-1]), r"strikes\[70\]: speed"),
        (lambda world: world.try_shots([1, 2], [1, 2, 3]), "do not broadcast"),
        (lambda world: world.set_spin(0, (1, 2)), "three numbers"),
        (lambda world: carom.World("classic").advance_to_rest(), "cloth"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(call, cause):
    world = carom.World(RACKED)
    with pytest.raises(carom.CaromError, match=cause):
        call(world)
    assert world.state_hash == carom.World(RACKED).state_hash


def test_spins_pass_through_arrays_scenes_and_pickles():
    world = carom.World(table="pool-7ft", positions=[(0.5, 0.5), (1, 0.5)], spins=[(0, 40, 5), (0, 0, 0)])
    assert world.radii.tolist() == [0.028575] * 2
    world.set_spin(1, (0, 0, -3))
    assert world.frame().spins.tolist() == [[0, 40, 5], [0, 0, -3]]
    copies = [carom.World(world.to_scene()), pickle.loads(pickle.dumps(world))]
    for each in (world, *copies):
        each.advance_to_rest()
    assert world.counts.collisions > 0
    assert {copy.state_hash for copy in copies} == {world.state_hash}


def test_a_sweep_runs_racks_to_rest():
    table = carom.sweep("break", {"strike.speed": [8]}, seeds=[1, 1097], until="rest", progress=False)
    assert table["state_hash"][1] == summary("break", "--until", "rest")["state_hash"] != table["state_hash"][0]


def test_the_example_bot_clears_the_table():
    assert runpy.run_path(str(ROOT / "examples/python/pool_bot.py"))["world"].ids.tolist() == [0]


def test_balls_given_as_arrays_must_be_on_the_table():
    assert carom.World(table="pool-9ft", positions=[(0.5, 0.5)]).size == 1
    with pytest.raises(carom.CaromError, match=r"discs\[1\]: \(50, 50\) is off the table"):
        carom.World(table="pool-9ft", positions=[(0.5, 0.5), (50, 50)])
    with pytest.raises(carom.CaromError, match="off the table"):
        carom.World("break", positions=[(50, 50)])
