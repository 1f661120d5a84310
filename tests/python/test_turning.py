import gsd.hoomd
import numpy as np
import pytest

import carom


def wheels():
    return carom.World(positions=[[0, 0], [5, 0]], spins=[0, 0, 2], angles=[0, 1], friction=0.3)


def test_angles_reach_frames_and_scenes():
    world = wheels()
    world.advance_to(4)
    assert world.angles.tolist() == world.frame().angles.tolist() == [8, 9]
    assert world.frame().spins.tolist() == [[0, 0, 2]] * 2
    assert carom.World(world.to_scene()).state_hash == world.state_hash


def test_angles_need_friction():
    assert carom.World(positions=[[0, 0]]).frame().angles.tolist() == [0]
    with pytest.raises(carom.CaromError, match=r'angle: needs "friction"'):
        carom.World(positions=[[0, 0]], angles=1)


def test_gsd_holds_angles_as_quaternions():
    with carom.TrajectoryWriter("run.gsd") as trajectory:
        trajectory.write(wheels())
    with gsd.hoomd.open("run.gsd") as frames:
        assert np.allclose(frames[0].particles.orientation, [[1, 0, 0, 0], [np.cos(0.5), 0, 0, np.sin(0.5)]])
