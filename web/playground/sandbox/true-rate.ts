import type { View } from "carom";
import { setText } from "../dom.js";
import { brief } from "../format.js";

/** The rate is measured over at least this many milliseconds. */
const span = 750;

/** A scene that is too heavy runs slower than the rate menu says. This measures by how much, and shows it. */
export class TrueRate {
  #start: { wall: number; time: number; rate: number } | undefined;
  #lastTime = 0;

  /** Call this in each frame, and when the view pauses. */
  measure({ world: { time }, rate, paused }: View): void {
    const now = { wall: performance.now(), time, rate };
    // The first frame after a rest, as in a hidden tab, moves nothing, and the rest was no slowness.
    const start = !paused && time > this.#lastTime && rate === this.#start?.rate ? this.#start : undefined;
    this.#lastTime = time;
    if (start && now.wall - start.wall < span) return;
    this.#start = now;
    const reached = start ? (1000 * (time - start.time)) / (now.wall - start.wall) : rate;
    setText("true-rate", reached < 0.9 * rate ? `Too heavy for ${brief(rate)}×: running at ${brief(reached, 2)}×` : "");
  }
}
