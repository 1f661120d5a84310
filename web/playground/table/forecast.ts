import type { Strike, Vec2, World } from "carom";

/** A forecast says what a strike will do. It is found by playing it on a copy of the world. */
export interface Forecast {
  /** Each ball that moves has a path, under its id. */
  paths: Map<number, Vec2[]>;
  pocketed: Set<number>;
  /** The ghost is where the struck ball is when it first meets another. */
  ghost?: Vec2;
  /** The last ball stops travelling at this time on the world's clock. It may spin on for a while. */
  end: number;
}

/** A path's points are this many seconds apart. A sliding ball's curve strays from the chord by under 0.6 mm. */
const spacing = 0.03;

export function forecast(present: World, strike: Strike): Forecast {
  const world = present.clone();
  const paths = new Map<number, Vec2[]>();
  const pocketed = new Set<number>();
  let ghost: Vec2 | undefined;

  const extend = (id: number, point: Vec2): void => {
    const path = paths.get(id) ?? [];
    const last = path.at(-1);
    if (last?.[0] !== point[0] || last[1] !== point[1]) path.push(point);
    paths.set(id, path);
  };
  const note = (): void => {
    const { ids, positions } = world;
    ids.forEach((id, i) => extend(id, [positions[2 * i], positions[2 * i + 1]]));
  };

  note();
  world.strike(strike);
  // A ball with nothing but topspin is about to move, and spin about the vertical moves nothing.
  while (world.velocities.some(Boolean) || world.spins.some((spin, i) => i % 3 < 2 && spin)) {
    const event = world.advanceToNextCollision(world.time + spacing);
    note();
    if (event?.bIs === "disc") ghost ??= paths.get(strike.ball ?? 0)?.at(-1);
    if (event?.bIs !== "pocket") continue;
    extend(event.a, event.point);
    pocketed.add(event.a);
  }
  const end = world.time;
  world.free();
  return { paths: new Map([...paths].filter(([, path]) => path.length > 1)), pocketed, ghost, end };
}
