// All of the lesson's physics is here. The engine is asked, and its answers are only drawn.
import { World, type Vec2 } from "carom";
import { minus, times, turned, type Vector } from "../vector.js";
import { both, centreOf, names, radiusOf, velocityOf, type Both, type Setup } from "./setup.js";

export interface Moment {
  velocity: Both<Vector>;
  momentum: Vector;
  energy: number;
  /** This is A's part of `energy`. */
  energyOfA: number;
}

export interface Outcome {
  setup: Setup;
  /** There is no impulse if the balls are not approaching. */
  impulse?: number;
  before: Moment;
  after: Moment;
}

const vector = ([x, y]: Vec2): Vector => ({ x, y });

/** With `sense` -1, the world runs backwards from the moment of contact. */
function createWorld(setup: Setup, sense = 1): Promise<World> {
  const discs = names.map((name) => {
    const { x: vx, y: vy } = times(velocityOf(setup[name]), sense);
    return { ...centreOf(setup, name), vx, vy, radius: radiusOf(setup[name]), mass: setup[name].mass };
  });
  return World.create({ discs });
}

function measure(world: World, velocity: Both<Vector>): Moment {
  const alone = world.clone();
  alone.remove(1);
  const energyOfA = alone.kineticEnergy;
  alone.free();
  return { velocity, momentum: vector(world.momentum), energy: world.kineticEnergy, energyOfA };
}

/** Balls that slide past each other may seem to close in by a rounding error, which is no collision. */
function areClosing({ a, b, line }: Setup): boolean {
  return turned(minus(velocityOf(a), velocityOf(b)), -line).x > 1e-9;
}

export async function collide(setup: Setup): Promise<Outcome> {
  const world = await createWorld(setup);
  const before = measure(world, both((name) => velocityOf(setup[name])));
  const record = areClosing(setup) ? world.advanceToNextCollision(1) : undefined;
  const after = record ? measure(world, { a: vector(record.aAfter), b: vector(record.bAfter) }) : before;
  world.free();
  return { setup, impulse: record?.impulse, before, after };
}

/** Gives the balls' centres in even steps, from `span` seconds before the contact to as long after it. */
export async function film(setup: Setup, span: number, steps: number): Promise<Both<Vector>[]> {
  const [past, future] = await Promise.all(
    [-1, 1].map(async (sense) => {
      const world = await createWorld(setup, sense);
      const frames = Array.from({ length: steps + 1 }, (_, step) => {
        world.advanceTo((span * step) / steps);
        const [ax, ay, bx, by] = world.positions;
        return { a: { x: ax, y: ay }, b: { x: bx, y: by } };
      });
      world.free();
      return frames;
    }),
  );
  return [...past.reverse(), ...future.slice(1)];
}
