"""Obstacles that turn or can be pushed, and the queries."""

import math

import numpy as np
import pytest

import carom

GATES = {
    "discs": [{"x": 0, "y": 0, "vx": 1, "kind": "ball"}, {"x": 0, "y": 10, "radius": 2}],
    "segments": [{"from": [3, -2], "to": [3, 2], "kind": "gate", "name": "tör"}],
    "polylines": [{"points": [[8, -2], [8, 2], [9, 2]], "thickness": 2, "kind": "brick", "name": "the last brick"}],
    "contacts": [{"between": ["*", "gate"], "do": "sense"}, {"between": ["brick", "ball"], "do": "remove"}],
}


def test_a_flipper_strikes_a_ball_and_stops_at_its_angle():
    world = carom.World(discs=[{"x": 0, "y": 3, "radius": 0.5}])
    world.add_obstacle(name="bat", from_=(0, 0), to=(4, 0), pivot=(0, 0))
    world.turn("bat", 1, to=math.pi / 2)
    hit = world.advance_to_next_collision(9)
    assert (hit["time"], hit["b_name"]) == (pytest.approx(math.acos(1 / 6)), "bat")
    assert np.hypot(*hit["a_after"]) == pytest.approx(2 * math.sqrt(9 - 0.25))
    assert world.obstacles[0]["angular_velocity"] == 1
    world.advance_to(5)
    [bat] = world.obstacles
    assert (bat["angle"], bat["angular_velocity"], bat["to"]) == (math.pi / 2, 0, pytest.approx([0, 4]))
    world.turn("bat", -2)
    world.advance_to(6)
    assert world.obstacles[0]["angle"] == pytest.approx(math.pi / 2 - 2)


def test_listed_obstacles_go_on_in_another_world():
    world = carom.World()
    world.add_obstacle(points=[[0, 0], [2, 0], [2, 2]], closed=True, angular_velocity=1)
    world.add_obstacle(points=[[5, 0], [7, 0]], thickness=1, inertia=2, torque=1, limits=(-1, 9))
    world.add_obstacle(x=0, y=9, radius=2, thickness=1, mass=2, axis=(1, 0), force=3, one_way=(0, 1))
    world.advance_to(1)
    assert [each["shape"] for each in world.obstacles] == ["arc", "polyline", "polyline"]
    again = carom.World()
    for obstacle in world.obstacles:
        again.add_obstacle(obstacle)
    world.advance_to(3)
    again.advance_to(2)
    assert again.obstacles[0]["x"] == pytest.approx(6.75)
    for copy, first in zip(again.obstacles[1:], world.obstacles[1:], strict=True):
        assert np.array(copy["points"]) == pytest.approx(np.array(first["points"]))


def test_records_mark_leaving_and_name_even_an_obstacle_that_has_gone():
    world = carom.World(GATES)
    world.record_collisions()
    batches = [world.take_collisions()]
    for time, inside in ((1, []), (3, [0]), (7, [])):
        world.advance_to(time)
        assert world.touching("gate").tolist() == inside
        batches.append(world.take_collisions())
    assert np.concatenate(batches)[["b_is", "sensed", "left", "b_name"]].tolist() == [
        (carom.Party.SEGMENT, True, False, "tör"),
        (carom.Party.SEGMENT, False, True, "tör"),
        (carom.Party.POLYLINE, False, False, "the last brick"),
    ]


def test_queries_find_what_is_in_a_place():
    world = carom.World(GATES)
    assert [world.disc_at(point) for point in ((0.5, 0.5), (1, 9), (0, 5))] == [0, 1, None]
    assert [world.discs_within((0, 5), reach).tolist() for reach in (2, 3.5, 4.5)] == [[], [1], [0, 1]]
    assert world.cast((0, 0), (0, 2)) == carom.CastHit(8, (0, 8), (0, -1), 1, carom.Party.DISC, "")
    assert world.cast((0, 0), (1, 0), 0.5) == (6.5, (7, 0), (-1, 0), 0, carom.Party.POLYLINE, "the last brick")
    assert world.cast((0, 0), (-1, 0)) is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda w: w.turn("nobody", 1), "nobody"),
        (lambda w: w.turn("tör", math.nan), "angular velocity"),
        (lambda w: w.turn("tör", 1, to="up"), "to: must be a number"),
        (lambda w: w.add_obstacle(from_=(20, 0), to=(21, 0), angle=1), "angle"),
        (lambda w: w.disc_at(3), "point"),
        (lambda w: w.cast((0, 0), (0, 0)), "direction"),
        (lambda w: w.touching("gaet"), "gaet"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(carom.CaromError, match=cause):
        call(carom.World(GATES))


def test_the_built_in_piston_settles_where_the_gas_bears_its_force():
    world = carom.World("piston")
    world.advance_to(80)
    width = np.mean([720 + world.obstacles[0]["offset"][0] for _ in world.frames(160, every=0.5)])
    share = 1200 * math.pi * 1.6**2 / (width * 450)
    assert 125_000 * width == pytest.approx(1200 * 40_000 * (1 + share**2 / 8) / (1 - share) ** 2, rel=0.05)


def test_the_built_in_drum_holds_its_grains_and_brings_the_large_ones_outwards():
    world = carom.World("drum")
    world.advance_to(30)
    assert np.hypot(*(world.positions - 320).T).max() < 294
    spread = np.hypot(*(world.positions - world.positions.mean(axis=0)).T)
    assert spread[world.kinds == "large"].mean() > 1.15 * spread[world.kinds == "small"].mean()


def test_the_built_in_brazil_nut_rises_to_the_top():
    """Once there, it wanders with the convection, so no one instant tells."""
    world = carom.World("brazil-nut")
    below = [np.mean(frame.positions[:, 1] < frame.positions[0, 1]) for frame in world.frames(45, every=1)]
    assert below[0] < 0.1
    assert max(below) > 0.9
    assert np.mean(below[30:]) > 0.8
