"""The same run as examples/cpp/gas.cpp."""

import carom

world = carom.World({"box": {"width": 100, "height": 100}, "fill": [{"count": 1000, "radius": 0.5, "temperature": 1}]})
world.advance_to(60)

print(world.counts.collisions, "collisions")
print("energy drift", world.energy_drift)
print("state hash", world.state_hash)
