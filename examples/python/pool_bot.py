"""Clears a rack of nine-ball by trying some thousands of shots before each stroke."""

import numpy as np

import carom

world = carom.World(table="pool-9ft", rack={"game": "nine-ball", "gap": 0.0002})
aims = np.arange(0, 360, 0.5)

for _ in range(20):
    if world.size == 1:
        break
    shots = world.try_shots(speed=[[1.5], [3.0], [6.0]], aim=aims)
    legal = (shots.first_hit == world.ids[1]) & ~shots.pocketed[:, 0]
    best = np.argmax(np.where(legal, shots.pocketed.sum(axis=1), -1))
    speed, aim, tip, ball = shots.strikes[best]
    shot = world.shoot(speed, aim, tip, ball)
    print(f"{speed} m/s at {aim} degrees pockets {[fallen.ball for fallen in shot.pocketed]}")
