import { byId, setAttributes } from "../dom.js";
import { fixed } from "../format.js";
import { between, clamp, length, plus, polar, times, turned, wrapped, zero, type Vector } from "../vector.js";
import type { Outcome } from "./outcome.js";
import { Pen } from "./pen.js";
import { both, centreOf, names, radiusOf, type Both, type Name, type Setup } from "./setup.js";

/** An arrow spans this many seconds of flight. */
export const arrowSpan = 0.7;

const farAway = 30;

/** Says how far each of the four steps has got, from 0 to 1, when the lesson is at `stage`, from 0 to 4. */
function progress(stage: number): Record<"turn" | "split" | "exchange" | "back", number> {
  const [turn, split, exchange, back] = [0, 1, 2, 3].map((start) => clamp(stage - start, 0, 1));
  return { turn, split, exchange, back };
}

/** Gives the smaller of the two turns that lay the line of centres flat. */
export const turnToFlat = (setup: Setup): number => -wrapped(2 * setup.line) / 2;

/** Gives the turn of the picture at a stage. */
export function turnAt(setup: Setup, stage: number): number {
  const { turn, back } = progress(stage);
  return turnToFlat(setup) * (turn - back);
}

function drawCloth(pen: Pen): void {
  const lines = Math.ceil(length(pen.size) / pen.scale / 2);
  for (let at = -lines; at <= lines; at++) {
    const look = at === 0 ? "axis" : "grid";
    pen.line({ x: at, y: -lines }, { x: at, y: lines }, look);
    pen.line({ x: -lines, y: at }, { x: lines, y: at }, look);
  }
}

function drawBall(pen: Pen, setup: Setup, name: Name, centre: Vector): void {
  pen.circle(centre, radiusOf(setup[name]), `ball ${name}`);
  pen.circle(centre, 0.05, `arrow ${name}`);
}

/**
 * The two parts along the line would hide each other, so each gets a lane: 1 is above the line and -1 below it. The
 * ball that moves faster across the line has its lane on the side that its other arrows leave free.
 */
function laneOf({ setup, before }: Outcome, name: Name): number {
  const { a, b } = both((each) => turned(before.velocity[each], turnToFlat(setup)).y);
  const laneOfA = (Math.abs(a) >= Math.abs(b) ? -a : b) < 0 ? -1 : 1;
  return name === "a" ? laneOfA : -laneOfA;
}

function drawVelocity(pen: Pen, outcome: Outcome, name: Name, stage: number): void {
  const { setup, before, after } = outcome;
  const { split, exchange, back } = progress(stage);
  const centre = centreOf(setup, name);
  const tip = (velocity: Vector): Vector => plus(centre, times(velocity, arrowSpan));
  const velocity = between(before.velocity[name], after.velocity[name], exchange);
  const flat = turnToFlat(setup);
  const { x: u, y: w } = turned(velocity, flat);
  const [along, across] = [turned({ x: u, y: 0 }, -flat), turned({ x: 0, y: w }, -flat)];
  const whole = 1 - split + back;
  const parts = split - back;

  pen.line(centre, plus(centre, times(before.velocity[name], -farAway)), `guide ${name}`, 0.5 * (1 - split + back));
  pen.line(centre, plus(centre, times(velocity, farAway)), `guide ${name}`, 0.8 * back);
  pen.line(tip(along), tip(velocity), "guide across", split * (1 - 0.6 * back));
  pen.line(tip(across), tip(velocity), "guide along", split * (1 - 0.6 * back));
  pen.arrow(centre, tip(before.velocity[name]), name, 0.25 * exchange);
  pen.arrow(centre, tip(velocity), name, 0.55 + 0.45 * whole);
  pen.arrow(centre, tip(times(across, split)), "across", 1 - 0.7 * back);
  const lane = polar(0.085 * laneOf(outcome, name), 90 - flat);
  pen.arrow(plus(centre, lane), plus(tip(times(along, split)), lane), "along", 1 - 0.7 * back);

  const prime = exchange > 0.5 ? "′" : "";
  const speed = length(velocity);
  pen.label(tip(velocity), speed > 0.005 ? velocity : lane, `${fixed(speed, 2)} m/s`, name, whole);
  // The label lies beside its own lane. If the arrow across the line is there too, the label moves outwards.
  const isCrossed = w * laneOf(outcome, name) >= 0.005;
  const side = isCrossed ? plus(lane, times(centre, 0.085 / length(centre))) : lane;
  const ball = name.toUpperCase();
  pen.label(centre, side, ["u", ball, `${prime} = ${fixed(u, 2)}`], "along", parts);
  if (Math.abs(w) >= 0.005) pen.label(tip(across), across, ["w", ball, ` = ${fixed(w, 2)}`], "across", parts);
}

function drawName(pen: Pen, setup: Setup, name: Name): void {
  const aside = polar(name === "a" ? -1 : 1, setup.line + 40);
  const rim = plus(centreOf(setup, name), times(aside, radiusOf(setup[name])));
  pen.label(rim, aside, `${name.toUpperCase()} · ${setup[name].mass} kg`, name);
}

/** The diagram is the picture of the two balls. */
export class Diagram {
  readonly element = byId("diagram", SVGSVGElement);
  readonly #drawing = byId("drawing", SVGGElement);
  /** This pen made the latest drawing. */
  pen = new Pen(1, 0, zero);
  /** The picture must show this many metres from its centre, across and up. */
  #reach = { x: 1, y: 1 };

  /** Zooms so that the balls and their arrows show in every step. */
  fit({ setup, before, after }: Outcome): void {
    const marks = names.flatMap((name) => {
      const centre = centreOf(setup, name);
      const tips = [before, after].map(({ velocity }) => plus(centre, times(velocity[name], arrowSpan)));
      return [{ at: centre, radius: radiusOf(setup[name]) }, ...tips.map((at) => ({ at, radius: 0 }))];
    });
    const inBothViews = [...marks, ...marks.map(({ at, radius }) => ({ at: turned(at, turnToFlat(setup)), radius }))];
    const reach = (axis: keyof Vector): number =>
      Math.max(...inBothViews.map(({ at, radius }) => Math.abs(at[axis]) + radius));
    this.#reach = { x: Math.max(3, reach("x")) + 0.4, y: Math.max(2.2, reach("y")) + 0.85 };
  }

  draw(outcome: Outcome, stage: number): void {
    const { setup } = outcome;
    const pen = this.#begin(turnAt(setup, stage));
    for (const name of names) drawBall(pen, setup, name, centreOf(setup, name));
    pen.line(polar(-farAway, setup.line), polar(farAway, setup.line), "centres");
    for (const name of names) drawVelocity(pen, outcome, name, stage);
    for (const name of names) drawName(pen, setup, name);
    const along = polar(1, -turnToFlat(setup));
    const { x, y } = pen.toPixels(along);
    const nearEdge = times(along, 0.4 * Math.min(pen.size.x / Math.abs(x), pen.size.y / Math.abs(y)));
    if (pen.size.x > 600) pen.label(nearEdge, turned(along, -90), "line of centres", "note");
    this.#finish(0.34);
  }

  /** Draws one frame of the film, with the paths so far. */
  drawFlight(setup: Setup, frames: Both<Vector>[]): void {
    const pen = this.#begin(0);
    const centres = frames[frames.length - 1];
    for (const name of names) {
      frames.forEach((frame, index) => index % 20 === 0 && pen.circle(frame[name], 0.04, `arrow ${name}`));
    }
    for (const name of names) drawBall(pen, setup, name, centres[name]);
    this.#finish(1);
  }

  #begin(turn: number): Pen {
    const { width, height } = this.element.getBoundingClientRect();
    setAttributes(this.element, { viewBox: [-width / 2, -height / 2, width, height].join(" ") });
    this.pen = new Pen(Math.min(width / this.#reach.x, height / this.#reach.y) / 2, turn, { x: width, y: height });
    drawCloth(this.pen);
    return this.pen;
  }

  #finish(solid: number): void {
    this.#drawing.style.setProperty("--solid", `${100 * solid}%`);
    this.#drawing.style.setProperty("--label", `${this.pen.textSize}px`);
    this.#drawing.replaceChildren(...this.pen.shapes, ...this.pen.labels.elements);
  }
}
