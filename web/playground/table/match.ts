import { CaromError, type Color, type Disc, type Scene, type Shot, type Strike, type Vec2, type View } from "carom";
import { clamp } from "../vector.js";

interface Played {
  strike: Strike;
  shot: Shot;
}

type Move = Played | { ball: number; to: Vec2 };

/**
 * The balls on the table, and every move that put them there. Carom gives the same bits every time, so undo and
 * replay need no saved states: they play the moves again from the rack.
 */
export class Match {
  readonly #view: View;
  readonly #scene: Scene;
  readonly #colours: Color[];
  /** The cue ball as it was racked. */
  readonly #cueBall: Disc;
  #moves: Move[] = [];
  #cueId = 0;
  /** The bed's length and width. */
  readonly bed: Vec2;

  constructor(view: View, scene: Scene) {
    this.#view = view;
    this.#scene = scene;
    view.restart(scene);
    const { discs = [], bed = [2, 1] } = view.world.toScene();
    this.#colours = discs.map(({ color = "#ffffff" }) => color);
    this.#cueBall = view.world.disc(0) as Disc;
    this.bed = bed;
  }

  /** A cue ball that comes back from a pocket has a new id. */
  get cueId(): number {
    return this.#cueId;
  }

  get canUndo(): boolean {
    return this.#moves.length > 0;
  }

  get lastShot(): Played | undefined {
    const last = this.#moves.at(-1);
    return last && "strike" in last ? last : undefined;
  }

  colourOf(id: number): Color {
    return this.#colours[id === this.#cueId ? 0 : id];
  }

  /** Leaves the balls at rest. */
  shoot(strike: Strike): void {
    this.#moves.push({ strike, shot: this.#play(strike) });
  }

  /** Puts a ball as near as the cushions allow, unless that place is taken. A whole drag is one move. */
  place(ball: number, [x, y]: Vec2): void {
    const { radius } = this.#cueBall;
    const inside = (at: number, side: number): number => clamp(at, radius, side - radius);
    const to: Vec2 = [inside(x, this.bed[0]), inside(y, this.bed[1])];
    if (!fits(() => this.#view.world.move(ball, to))) return;
    const last = this.#moves.at(-1);
    if (last && "to" in last && last.ball === ball) this.#moves.pop();
    this.#moves.push({ ball, to });
    this.#view.redraw();
  }

  undo(): void {
    this.#moves.pop();
    this.restore();
  }

  /** Sets the table as it was after all the moves, or before the last `back` of them. */
  restore(back = 0): void {
    this.#view.restart(this.#scene);
    this.#cueId = 0;
    for (const move of this.#moves.slice(0, this.#moves.length - back)) {
      if ("strike" in move) this.#play(move.strike);
      else this.#view.world.move(move.ball, move.to);
    }
  }

  #play(strike: Strike): Shot {
    const { world } = this.#view;
    const shot = world.shoot(strike);
    // Back on its spot, or as near as is free. The other balls cannot cover a whole line across the table.
    for (let step = 0; !world.disc(this.#cueId); step++) {
      const x = this.#cueBall.x + (step * this.#cueBall.radius) / 4;
      fits(() => (this.#cueId = world.add({ ...this.#cueBall, x })));
    }
    return shot;
  }
}

function fits(edit: () => unknown): boolean {
  try {
    edit();
    return true;
  } catch (error) {
    if (error instanceof CaromError && error.kind === "overlap") return false;
    throw error;
  }
}
