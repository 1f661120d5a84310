import type { Scene } from "carom";

export interface Game {
  title: string;
  /** Each seed racks the balls with other tiny gaps. */
  scene: (seed: number) => Scene;
  nameOf: (id: number) => string;
  /** Whether the balls bear their ids. */
  numbered?: boolean;
  /** The opening stroke: m/s and degrees. */
  speed: number;
  aim: number;
}

/** Metres. */
const gap = 0.0002;
const byNumber = (id: number): string => `the ${id}`;
const snookerColours = ["yellow", "green", "brown", "blue", "pink", "black"];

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
    speed: 7.29,
    aim: 0,
  },
  "nine-ball": {
    title: "Nine-ball",
    scene: (seed) => ({ table: "pool-9ft", rack: { game: "nine-ball", gap, seed } }),
    nameOf: byNumber,
    numbered: true,
    speed: 7.29,
    aim: 0,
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
