"""Runs in lasting contact under gravity: one disc on a curved track, and grains in a silo."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import carom
from carom import Estimate

from . import published
from .comparison import Check, Comparison, Point, mean_of
from .driven import Floats, Scene
from .experiments import Seeds

# On a track, the disc's centre follows a circle of radius 1.
GRAVITY = 9.81
RADIUS = 0.05
RAMP = 10
PERIOD_TOLERANCE = 5e-5  # Half a unit of the fourth digit.
SWING_ENERGY_TOLERANCE = 1e-4
LOOP_TOLERANCE = 1e-3
LOOP_FRICTIONS = (0, 0.5, 0.75, 1, 2, 4)

# In a silo, the mean diameter and the mass are 1. A spread of sizes keeps the grains from crystallising.
GRAIN_RADII = (0.4, 0.6)
GRAIN_AREA = math.pi * (0.5**2 + 0.2**2 / 12)
POURED_FRACTION = 0.72

HOPPER_WIDTH = 40
OPENINGS = (8, 10, 12, 14, 16)
USUAL_FILL = 1600  # The grains in the silo, half-way through a measurement.
TIMED_GRAINS = 600
START_UP = 15  # The time for the flow to become steady, in √(d/g).
CLOGGED = 400  # A measurement ends then, even if too few grains have left.

COLUMN_WIDTH = 8
COLUMN_FILLS = (50, 100, 200, 400, 800)
WALL_FRICTION = 0.2
WALL_SPEED = 0.1

# Both silo laws are approximations, so a fitted value has this share as its error.
BEVERLOO_ACCURACY = 0.01
JANSSEN_ACCURACY = 0.02


def _energy(world: carom.World) -> float:
    """Of a disc on a track, whose centre is at y = 0 at the lowest point."""
    return world.kinetic_energy + GRAVITY * float(world.positions[0, 1])


def mean_period(world: carom.World, duration: float) -> float:
    """Runs a disc that swings about x = 0."""
    times, x = np.array([(frame.time, frame.positions[0, 0]) for frame in world.frames(duration, every=0.005)]).T
    before = np.flatnonzero((x[:-1] < 0) & (x[1:] >= 0))
    crossings = times[before] - x[before] * np.diff(times)[before] / np.diff(x)[before]
    return float(np.diff(crossings).mean())


def swing(amplitude: float, duration: float) -> tuple[float, float]:
    """The mean period in a half-pipe, and the share of the energy that is left in the end."""
    world = carom.World(
        gravity=(0, -GRAVITY),
        friction=2,  # Rolling needs tan(amplitude) / 3, which is 1.9 at 80°.
        restitution=0.3,
        arcs=[{"x": 0, "y": 1, "radius": 1 + RADIUS, "angles": [180, 360]}],
        discs=[{"x": -math.sin(amplitude), "y": 1 - math.cos(amplitude), "radius": RADIUS}],
    )
    start = _energy(world)
    return mean_period(world, duration), _energy(world) / start


def half_pipe(effort: float, _: Seeds) -> Comparison:
    def law(degrees: float) -> float:
        return published.swing_period(math.radians(degrees), 1, GRAVITY)

    duration = max(60 * effort, 6)
    points, checks = [], []
    for degrees in (5, 20, 40, 60, 80):
        period, kept = swing(math.radians(degrees), duration)
        points.append(Point(degrees, Estimate(period, 0), Estimate(law(degrees), 0)))
        label = f"Energy kept after {duration:g} s, from {degrees}°"
        checks.append(Check(label, Estimate(kept, 0), 1 - SWING_ENERGY_TOLERANCE, 1 + SWING_ENERGY_TOLERANCE))
    curve = [(degrees, law(degrees)) for degrees in np.linspace(0, 82, 100)]
    labels = "Amplitude / °", "Period / s", "Elliptic integral"
    return Comparison("half-pipe", *labels, points, curve=curve, tolerance=PERIOD_TOLERANCE, checks=checks)


def _at_the_loop(friction: float, height: float) -> carom.World:
    """A disc that was let go at that height on the ramp, and is now half-way up the loop."""
    world = carom.World(
        gravity=(0, -GRAVITY),
        friction=friction,
        restitution=0.3,  # Any bump then costs energy.
        arcs=[
            {"x": 0, "y": RAMP, "radius": RAMP + RADIUS, "angles": [180, 270]},
            {"x": 0, "y": 1, "radius": 1 + RADIUS, "angles": [270, 500], "kind": "loop"},
        ],
        discs=[{"x": -math.sqrt(height * (2 * RAMP - height)), "y": height, "radius": RADIUS}],
    )
    for frame in world.frames(5, every=0.01):
        if frame.positions[0, 0] > 0 and frame.positions[0, 1] > 1:
            break
    return world


def stays_on_loop(friction: float, height: float) -> bool:
    """Whether the disc presses on the loop until it is well past the top."""
    world = _at_the_loop(friction, height)
    look = math.sqrt(RADIUS / GRAVITY) / 12  # Impulses are booked once in a tick, and this spans two.
    while world.positions[0, 0] > -0.3:
        impulse = world.kind_reports["loop"].impulse
        world.advance_to(world.time + look)
        if world.kind_reports["loop"].impulse == impulse:
            return False
    return True


def least_height(friction: float) -> float:
    falls, stays = 2.0, 3.2
    while stays - falls > 1e-6:
        height = (falls + stays) / 2
        falls, stays = (falls, height) if stays_on_loop(friction, height) else (height, stays)
    return stays


def loop(effort: float, _: Seeds) -> Comparison:
    points = [
        Point(friction, Estimate(least_height(friction), 0), Estimate(published.least_loop_height(friction), 0))
        for friction in LOOP_FRICTIONS
    ]
    # A bump at the join would depend on where a tick falls, and a bisection could miss it.
    heights = np.linspace(2.5, 3, max(round(100 * effort), 2))
    checks = []
    for friction, disc in ((0, "smooth"), (1, "rolling")):
        kept = [_energy(_at_the_loop(friction, height)) / (GRAVITY * height) for height in heights]
        worst = max(kept, key=lambda share: abs(share - 1))
        label = f"Energy kept by a {disc} disc, the worst of {heights.size} starts"
        checks.append(Check(label, Estimate(worst, 0), 1 - LOOP_TOLERANCE, 1 + LOOP_TOLERANCE))
    curve = [(friction, published.least_loop_height(friction)) for friction in np.linspace(0.4, 4.1, 100)]
    curve = [(-0.1, 2.5), (0.1, 2.5), (math.nan, math.nan), *curve]
    labels = "Friction", "Least height / R", "Theory"
    return Comparison("loop", *labels, points, curve=curve, tolerance=LOOP_TOLERANCE, checks=checks)


def _poured_height(grains: int, width: float) -> float:
    return grains * GRAIN_AREA / (POURED_FRACTION * width)


def _grains(count: int, width: float, gravity: float, seed: int) -> Scene:
    region = {"from": [0, 0], "to": [width, _poured_height(count, width)]}
    return {
        "gravity": [0, -gravity],
        "friction": 0.5,
        "restitution": 0.2,
        "fill": [{"count": count, "radius": GRAIN_RADII, "kind": "grain", "region": region, "seed": seed}],
    }


def _repeat(
    scene: Callable[..., Scene],
    settings: list[dict[str, Any]],
    measure: Callable[[carom.World], list[float]],
    repeats: int,
    seeds: Seeds,
) -> Floats:
    """An array by reading, setting and seed."""
    runs = [{**setting, "seed": next(seeds)} for setting in settings for _ in range(repeats)]
    table = carom.sweep(scene, runs, until=0, measure=lambda world: {"readings": measure(world)}, progress=False)
    return np.array(list(table["readings"])).T.reshape(-1, len(settings), repeats)


def _fitted(fit: Callable[[Floats], float], means: list[Estimate]) -> Estimate:
    """A function of independent means, with their errors carried through it to first order."""
    values, errors = np.array(means).T
    shifts = [(fit(values + step) - fit(values - step)) / 2 for step in np.diag(errors)]
    return Estimate(fit(values), math.hypot(*shifts))


def _hopper(opening: float, fill: int, gravity: float, seed: int) -> Scene:
    lost_in_start_up = round(START_UP * published.BEVERLOO_C * (opening - published.BEVERLOO_K) ** 1.5)
    count = fill + TIMED_GRAINS // 2 + lost_in_start_up
    width, top = HOPPER_WIDTH, _poured_height(count, HOPPER_WIDTH) + 5
    return {
        **_grains(count, width, gravity, seed),
        "segments": [
            *({"from": [x, -2], "to": [x, top]} for x in (0, width)),
            {"from": [0, 0], "to": [(width - opening) / 2, 0]},
            {"from": [(width + opening) / 2, 0], "to": [width, 0]},
            {"from": [0, -2], "to": [width, -2], "kind": "drain"},
        ],
        "contacts": [{"between": ["grain", "drain"], "do": "remove"}],
    }


def _discharge(gravity: float, world: carom.World) -> list[float]:
    """The grains that leave in a time of √(d/g), and the grains per area in the bulk."""
    unit, low, high = 1 / math.sqrt(gravity), 15, 30
    world.advance_to(START_UP * unit)
    start, heights = world.size, world.positions[:, 1]
    density = np.count_nonzero((low < heights) & (heights < high)) / ((high - low) * HOPPER_WIDTH)
    while start - world.size < TIMED_GRAINS and world.time < CLOGGED * unit:
        world.advance_to(world.time + 0.1 * unit)
    return [(start - world.size) / (world.time / unit - START_UP), float(density)]


def _hopper_repeats(effort: float) -> int:
    """Runs scatter by up to 4%, and the ratio of two flows must be good to 1%."""
    return max(round(12 * effort), 2)


def beverloo_runs(effort: float) -> int:
    return (len(OPENINGS) + 2) * _hopper_repeats(effort)


def beverloo(effort: float, seeds: Seeds) -> Comparison:
    def runs(gravity: float, cases: list[tuple[int, int]]) -> Floats:
        settings = [{"opening": opening, "fill": fill, "gravity": gravity} for opening, fill in cases]
        return _repeat(_hopper, settings, partial(_discharge, gravity), _hopper_repeats(effort), seeds)

    middle = len(OPENINGS) // 2
    flows, densities = runs(1, [*((opening, USUAL_FILL) for opening in OPENINGS), (OPENINGS[middle], 2 * USUAL_FILL)])
    flows = np.vstack([flows, runs(GRAVITY, [(OPENINGS[middle], USUAL_FILL)])[0]])
    # So few runs give a poor error each, so their relative scatter is pooled.
    share = math.sqrt(np.mean([(mean.error / mean.value) ** 2 for mean in map(mean_of, flows)]))
    *means, deep, heavy = (Estimate(float(flow), share * float(flow)) for flow in flows.mean(axis=1))
    openings, density = np.array(OPENINGS), float(densities[: len(OPENINGS)].mean())

    def constants(flows: Floats) -> tuple[float, float]:
        """C and k, from the straight line of flow^(2/3) against the opening."""
        roots = (flows / density) ** (2 / 3)
        slope, intercept = np.polyfit(openings, roots, 1, w=1 / roots)
        return float(slope**1.5), float(-intercept / slope)

    def exponent(flows: Floats) -> float:
        return float(np.polyfit(np.log(openings - published.BEVERLOO_K), np.log(flows), 1)[0])

    def over_usual(flow: Estimate) -> Estimate:
        return _fitted(lambda pair: float(pair[0] / pair[1]), [flow, means[middle]])

    c, k = _fitted(lambda flows: constants(flows)[0], means), _fitted(lambda flows: constants(flows)[1], means)

    def law(opening: float) -> float:
        return c.value * density * math.pow(opening - k.value, 1.5)

    points = [
        Point(opening, mean, Estimate(law(opening), BEVERLOO_ACCURACY * law(opening)))
        for opening, mean in zip(OPENINGS, means, strict=True)
    ]
    checks = [
        Check("Exponent, with the published k", _fitted(exponent, means), 1.4, 1.6),
        Check("C", c, round(0.85 * published.BEVERLOO_C, 2), round(1.15 * published.BEVERLOO_C, 2)),
        Check("k", k, published.BEVERLOO_K - 1, published.BEVERLOO_K + 1),
        Check("Flow at twice the fill, over the usual", over_usual(deep), 0.9, 1.1),
        Check(f"Flow / √g at g = {GRAVITY}, over that at 1", over_usual(heavy), 0.9, 1.1),
    ]
    curve = [(opening, law(opening)) for opening in np.linspace(7.5, 16.5, 100)]
    remark = f"The bulk has n = {density:.2f} grains per d²."
    return Comparison(
        "beverloo", "Opening / d", "Grains per √(d/g)", "Beverloo, fitted", points, remark, curve, checks=checks
    )


def column(grains: int, wall_friction: float, seed: int) -> Scene:
    top = _poured_height(grains, COLUMN_WIDTH) + 5
    walls = {"left wall": 0, "right wall": COLUMN_WIDTH}
    return {
        **_grains(grains, COLUMN_WIDTH, 1, seed),
        "segments": [
            {"from": [-1, 0], "to": [COLUMN_WIDTH + 1, 0], "kind": "floor"},
            *({"from": [x, -10], "to": [x, top], "velocity": [0, WALL_SPEED], "kind": k} for k, x in walls.items()),
        ],
        "contacts": [{"between": ["grain", wall], "friction": wall_friction} for wall in walls],
    }


def column_forces(world: carom.World) -> list[float]:
    """The mean load on the floor, the load on both walls, and the outward force on both, in weights of a grain."""
    settled, end = 30, 50

    def impulses_at(time: float) -> Floats:
        world.advance_to(time)
        floor, left, right = (world.kind_reports[kind].impulse for kind in ("floor", "left wall", "right wall"))
        return np.array([-floor[1], -left[1] - right[1], right[0] - left[0]])

    before = impulses_at(settled)
    return [float(force) for force in (impulses_at(end) - before) / (end - settled)]


def _column_repeats(effort: float) -> int:
    return max(round(12 * effort), 2)


def janssen_runs(effort: float) -> int:
    return (len(COLUMN_FILLS) + 1) * _column_repeats(effort)


def janssen(effort: float, seeds: Seeds) -> Comparison:
    fills, most = np.array(COLUMN_FILLS), COLUMN_FILLS[-1]
    settings = [{"grains": grains, "wall_friction": WALL_FRICTION} for grains in COLUMN_FILLS]
    settings.append({"grains": most, "wall_friction": 0})
    floor, walls, outward = _repeat(column, settings, column_forces, _column_repeats(effort), seeds)
    means = [mean_of(loads) for loads in floor[:-1]]
    errors = np.array([math.hypot(mean.error, JANSSEN_ACCURACY * mean.value) for mean in means])

    def best_limit(loads: Floats) -> float:
        limits = np.geomspace(10, 1e5, 100_000)[:, np.newaxis]
        misfits = ((-limits * np.expm1(-fills / limits) - loads) / errors) ** 2
        return float(limits[misfits.sum(axis=1).argmin(), 0])

    limit = _fitted(best_limit, means)

    def law(grains: float) -> float:
        return -limit.value * math.expm1(-grains / limit.value)

    points = [
        Point(grains, mean, Estimate(law(grains), JANSSEN_ACCURACY * law(grains)))
        for grains, mean in zip(COLUMN_FILLS, means, strict=True)
    ]
    growth = _fitted(lambda loads: float(loads[-1] / loads[-2]), means)
    mobilised = walls[:-1].sum(axis=0) / (WALL_FRICTION * outward[:-1].sum(axis=0))
    checks = [
        Check(f"Load of {most} grains, over that of {COLUMN_FILLS[-2]}", growth, 0.8, 1.2),
        Check(f"Load of {most} grains between smooth walls, over their weight", mean_of(floor[-1] / most), 0.99, 1.01),
        Check(
            f"Load of {most} grains on floor and walls, over their weight",
            mean_of((floor + walls)[-2] / most),
            0.99,
            1.01,
        ),
        Check("Friction on the walls, over Coulomb's limit", mean_of(mobilised), 0.9, 1),
    ]
    # N = n W λ and λ = W / 2μK, where n is about 1 grain per d².
    ratio = COLUMN_WIDTH**2 / (2 * WALL_FRICTION * limit.value)
    remark = f"The fit gives N∞ = {limit.value:.0f} ± {limit.error:.0f}, and so K ≈ {ratio:.1f}."
    curve = [(grains, law(grains)) for grains in np.linspace(0, 1.03 * most, 100)]
    return Comparison(
        "janssen", "Grains", "Load on the floor / mg", "Janssen, fitted", points, remark, curve, checks=checks
    )
