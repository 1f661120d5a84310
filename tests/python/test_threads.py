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
