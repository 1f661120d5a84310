import type { Scene, Shot, World } from "carom";

export interface Game {
  title: string;
  /** Each seed racks the balls with other tiny gaps. */
  scene: (seed: number) => Scene;
  nameOf: (id: number) => string;
  /** Numbered balls bear their ids. */
  numbered?: boolean;
  /** The opening stroke has this speed, in m/s. */
  speed: number;
  /** The opening stroke has this aim, in degrees. A break leaves it out, and gets the aim that suits its rack. */
  aim?: number;
}

/** Racked balls lie this many metres apart, on average. */
const gap = 0.0002;
const byNumber = (id: number): string => `the ${id}`;
const snookerColours = ["yellow", "green", "brown", "blue", "pink", "black"];

/** A ball that ends this many metres from where it was racked is well clear of the pack. */
const wellClear = 0.6;

/** The tiny gaps decide how well a rack opens, so this tries aims across the apex ball and gives the best. */
export function bestBreakAim(world: World, speed: number): number {
  const aims = Array.from({ length: 81 }, (_, index) => (index - 40) / 40);
  const racked = world.positions;
  const score = ({ ids, positions }: Shot): number => {
    const distance = (id: number, i: number): number =>
      Math.hypot(positions[2 * i] - racked[2 * id], positions[2 * i + 1] - racked[2 * id + 1]);
    const hasCueBall = ids[0] === 0;
    const shortfall = ids.reduce((sum, id, i) => sum + (id > 0 ? Math.max(0, wellClear - distance(id, i)) : 0), 0);
    return hasCueBall ? -shortfall : -Infinity;
  };
  const scores = world.tryShots(aims.map((aim) => ({ speed, aim }))).map(score);
  return aims[scores.indexOf(Math.max(...scores))];
}

export const games: Record<string, Game> = {
  practice: {
    title: "Practice",
    scene: () => ({
      table: "pool-7ft",
      discs: [
        { x: 1.05, y: 0.42, color: "#f6f3e8" },
        { x: 1.45, y: 0.62, color: "#f7c420" },
      ],
    }),
    nameOf: byNumber,
    numbered: true,
    speed: 1.96,
    aim: 25.5,
  },
  "eight-ball": {
    title: "Eight-ball",
    scene: (seed) => ({ table: "pool-9ft", rack: { game: "eight-ball", gap, seed } }),
    nameOf: byNumber,
    numbered: true,
    speed: 9,
  },
  "nine-ball": {
    title: "Nine-ball",
    scene: (seed) => ({ table: "pool-9ft", rack: { game: "nine-ball", gap, seed } }),
    nameOf: byNumber,
    numbered: true,
    speed: 9,
  },
  snooker: {
    title: "Snooker",
    scene: (seed) => ({ table: "snooker", rack: { game: "snooker", gap, seed } }),
    nameOf: (id) => (id <= 15 ? "a red" : `the ${snookerColours[id - 16]}`),
    speed: 1.96,
    aim: -0.2,
  },
  carom: {
    title: "Carom",
    scene: () => ({ table: "carom", rack: "carom" }),
    nameOf: (id) => (id === 1 ? "the yellow" : "the red"),
    speed: 2.25,
    aim: 8.5,
  },
};
