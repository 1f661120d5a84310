import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import carom


def test_ctrl_c_from_a_thread_that_runs_meanwhile_stops_a_run_that_can_then_go_on(gas):
    world, seen = carom.World(gas), []

    def look_and_stop(*details):
        seen.append(world.time)
        signal.default_int_handler(*details)

    previous = signal.signal(signal.SIGINT, look_and_stop)
    try:
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            world.advance_to(1e12)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert seen == [world.time]
    unbroken = carom.World(gas)
    for each in (unbroken, world):
        each.advance_to(seen[0] + 1)
    assert world.state_hash == unbroken.state_hash


def test_ctrl_c_stops_the_search_for_a_collision_that_never_comes():
    box = {"width": 50, "height": 50, "boundary": "periodic"}
    world = carom.World(box=box, positions=[[5, y] for y in range(2, 50, 3)], velocities=[1, 0])
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        world.advance_to_next_collision(1e12)
    assert 0 < world.time < 1e12
    world.redirect(0, [1, 1])
    assert world.advance_to_next_collision(1e12)["a"] == 0


def test_threads_may_share_a_world(gas):
    world, alone = carom.World(gas), carom.World(gas)
    world.record_collisions()

    def run():
        for step in range(1, 300):
            world.advance_to(step)

    with ThreadPoolExecutor(1) as pool:
        running, records = pool.submit(run), 0
        while not running.done():
            frame = world.frame()
            records += len(world.take_collisions())
            alone.advance_to(frame.time)
            assert (frame.positions == alone.positions).all()
        running.result()
    assert records + len(world.take_collisions()) == world.counts.collisions
