"""A program written against release 0.1.0, which uses all that the package exports.

It must go on printing expected.txt without any change.
"""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import carom

GAS = {
    "box": {"width": 24, "height": 20, "boundary": ["periodic", "wall"]},
    "fill": [{"count": 40, "radius": [0.3, 0.5], "mass": [1, 2], "temperature": 1.5, "seed": 7}],
    "links": {"distance": 2},
}
RECORD_FIELDS = "time a b b_is point normal impulse a_before a_after b_before b_after".split()  # noqa: SIM905


def show(label, *values):
    print(f"{label}:", *(value.tolist() if isinstance(value, np.ndarray | np.generic) else value for value in values))


def about(*values):
    """Measurements are compared to eight digits, because their sums may be reordered."""
    return " ".join(f"{value:.8g}" for value in values)


def outcome(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except carom.CaromError as error:
        return error.kind
    return "accepted"


def show_state(label, world):
    collisions, obstacle_collisions, approximated, pocketed = world.counts
    show(label, world.time, world.size, collisions, obstacle_collisions, approximated, pocketed, world.state_hash)


def obstacle_course():
    return carom.World(
        {"box": {"width": 20, "height": 10}, "segments": [{"from": [14, 1], "to": [16, 4]}]},
        positions=[[2, 5], [8, 5.5]],
        velocities=[[3, 0.25], [0, 0]],
        radii=[0.5, 1],
        masses=[2, 1],
        pegs=[{"x": 15, "y": 7, "radius": 1.5}],
        restitution=0.9,
        wall_restitution=0.8,
    )


def run_and_read():
    world = obstacle_course()
    show("nothing yet", world.advance_to_next_collision(latest=0.5))
    first = world.advance_to_next_collision(100)
    show("collision", *(first[name] + 0 for name in RECORD_FIELDS))
    world.record_collisions()
    world.advance_to_next_collision(100)
    world.advance_to(time=40)
    world.record_collisions(on=False)
    records = world.take_collisions()
    party = carom.Party
    for each in (party.DISC, party.WALL, party.SEGMENT, party.PEG, party.POCKET):
        show("party", int(each), np.count_nonzero(records["b_is"] == each))
    show_state("course", world)

    width, height, (x_boundary, y_boundary) = world.box
    show("box", width, height, x_boundary, y_boundary, world.box == carom.Box(20, 10, ("wall", "wall")))
    show("obstacles", world.segments, world.pegs, world.pockets)
    x, y, vx, vy, radius, mass = world.disc(id=1)
    show("disc", x, y, vx, vy, radius, mass, world.disc(2))
    show("arrays", world.ids, world.positions, world.velocities, world.radii, world.masses, world.spins)
    for frame in world.frames(until=41, every=0.5):
        arrays = frame.ids, frame.positions, frame.velocities, frame.radii, frame.masses, frame.spins
        show("frame", frame.time, frame.box.width, [array.shape for array in arrays])
    show("frame", isinstance(world.frame(), carom.Frame), carom.World(world.to_scene()).state_hash == world.state_hash)
    for kind in (carom.Box, carom.Counts, carom.Disc, carom.Estimate, carom.Histogram, carom.Pocketing, carom.Pressure):
        show(kind.__name__, *kind._fields)


def edit():
    world = obstacle_course()
    show("add", world.add(5, 2, vx=-1, vy=0, radius=1, mass=1), outcome(world.add, x=5, y=2))
    show("move", outcome(world.move, 0, position=(3, 8)), outcome(world.move, 0, [15, 7]))
    show("resize", outcome(world.resize, 0, radius=0.75), outcome(world.resize, 9, 1))
    world.redirect(1, velocity=np.array([-2, 1]))
    world.replace(2, x=5, y=3, vx=1, vy=1, radius=0.25, mass=4)
    world.resize_box(width=22, height=11)
    world.advance_to(5)
    world.remove(id=1)
    show("past", outcome(world.advance_to, 1), outcome(world.advance_to_rest), issubclass(carom.CaromError, ValueError))
    world.advance_to(15)
    show_state("edited", world)


def measure():
    world = carom.World(scene=GAS)
    world.set_threads(threads=2)
    show("no pressure yet", world.pressure)
    world.advance_to(5)
    world.restart_averages()
    earlier = world.clone()
    world.advance_to(60)
    show_state("gas", world)
    virial, compressibility, on_walls = world.pressure
    for value, error in (virial, compressibility, on_walls):
        show("estimate", about(value, error))
    px, py = world.momentum
    show("sums", about(world.kinetic_energy, world.temperature, py), abs(px) < 1e-9)
    show("exact", abs(world.energy_drift) < 1e-12, world.deepest_overlap < 1e-9)
    for centres, values in (world.radial_distribution(reach=4, bins=4), world.speed_distribution(top_speed=4, bins=2)):
        show("histogram", about(*centres, *values))
    show("moved", about(*world.unwrapped_positions[3], world.mean_squared_displacement(earlier=earlier)))
    show("order", about(world.psi6(), world.local_psi6()[0].real))
    show("links", len(world.links()), [(a, b, about(d)) for a, b, d in sorted(world.links(distance=1.2).tolist())])


def run_examples():
    for name in ("brownian", "classic", "constellation", "cooling", "cradle", "diffusion", "head-on", "oblique", "pi"):
        world = carom.World(carom.examples()[name])
        world.advance_to(1)
        show_state(name, world)
    show("load_scene", carom.load_scene(source="classic")["fill"][0]["count"], outcome(carom.World, "clasic"))
    world = carom.World(box={"width": 10, "height": 10}, gravity=(0, -9.81), positions=[[2, 8]], velocities=(1, 0))
    world.advance_to(10)
    show_state("bouncing", world)


def show_shot(shot):
    pocketed = [(ball, pocket) for ball, pocket in shot.pocketed]
    lists = len(shot.cushions), pocketed, len(shot.collisions), shot.ids, shot.positions.shape
    show("shot", isinstance(shot, carom.Shot), shot.time, shot.first_hit, *lists, shot.state_hash)


def play_billiards():
    world = carom.World(table="pool-9ft", rack={"game": "eight-ball", "gap": 0.0002, "seed": 1097})
    world.record_collisions()
    shots = world.try_shots(speed=[8, 0.1], aim=0, tip=(0, -0.1), ball=0)
    show("shots", isinstance(shots, carom.Shots), len(shots), shots.ids, shots.time, shots.first_hit)
    show("tables", shots.cushions[0], shots.pocket[0], shots.pocketed.sum(), shots.positions[1, 0])
    for shot in (shots[0], *shots, world.shoot(*shots.strikes[0])):
        show_shot(shot)

    world = carom.World(cloth={}, positions=[[0, 0]], radii=0.03, masses=0.17, spins=[[0, 10, 0]])
    world.set_spin(0, spin=(1, 2, 3))
    show("spin", world.spins, outcome(world.shoot, speed=1, aim=0, tip=(0.9, 0), ball=0))
    world.strike(speed=1, aim=30, tip=(0.2, 0.1), ball=0)
    world.advance_to_rest()
    show_state("rolled", world)


def use_files():
    world = carom.World(GAS)
    for name in ("run.xyz", "run.dump"):
        with carom.TrajectoryWriter(path=name) as writer:
            writer.write(world=world)
        show(name, carom.World(Path(name)).state_hash == world.state_hash)
    writer = carom.TrajectoryWriter("run.gsd")
    writer.write(world)
    writer.close()
    world.render("world.png", size=(64, 48))
    world.render(path="world.svg")
    world.advance_to(2)
    world.save_checkpoint(path="run.carom")
    show("files", sorted(path.name for path in Path().iterdir()), Path("world.png").read_bytes()[16:24].hex())
    for twin in (carom.World("run.carom"), pickle.loads(pickle.dumps(world)), copy.copy(world), copy.deepcopy(world)):
        twin.advance_to(10)
        show_state("resumed", twin)


def first_x(world):
    return {"first_x": world.positions[0, 0]}


def run_sweeps():
    columns = (
        "fill[0].count seed time discs collisions obstacle_collisions approximated_collisions pocketed kinetic_energy "
        "temperature pressure pressure_error compressibility compressibility_error wall_pressure wall_pressure_error "
        "first_x"
    )
    options = {"until": 30, "warm_up": 5, "seeds": [1, 2], "measure": first_x, "keep": "kept", "progress": False}
    for row in carom.sweep(GAS, {"fill[0].count": [20, 30]}, **options):
        exact = abs(row["energy_drift"]) < 1e-12 and row["deepest_overlap"] < 1e-9
        show("point", about(*(row[name] for name in columns.split())), exact, row["state_hash"])

    def pair(x):
        return {"discs": [{"x": 0, "y": 0}, {"x": x, "y": 0}]}

    with ThreadPoolExecutor(1) as executor:
        try:
            carom.sweep(scene=pair, parameters=[{"x": 1}, {"x": 3}], until=1, executor=executor, progress=False)
        except carom.SweepError as error:
            show("failures", error.table["x"], [(labels, cause.kind) for labels, cause in error.failures])


if __name__ == "__main__":
    show("version", isinstance(carom.__version__, str))
    for part in (run_and_read, edit, measure, run_examples, play_billiards, use_files, run_sweeps):
        part()
