// This file prints the lesson's numbers, and the sentences that quote them.
import { byId, setText } from "../dom.js";
import { brief, fixed } from "../format.js";
import { direction, length, turned, wrapped, type Vector } from "../vector.js";
import { turnAt, turnToFlat } from "./diagram.js";
import type { Outcome } from "./outcome.js";
import { names } from "./setup.js";

/** A speed or an impulse below this prints as 0.00. */
const leastShown = 0.005;

function describeResult({ impulse, after }: Outcome): string {
  if (impulse === undefined) return "These balls never pushed each other, so they carry on as before.";
  const { a, b } = after.velocity;
  const speeds = `A leaves at ${fixed(length(a), 2)}\u00a0m/s and B at ${fixed(length(b), 2)}\u00a0m/s`;
  if (Math.min(length(a), length(b)) < leastShown) return `${speeds}.`;
  return `${speeds}, on paths ${fixed(Math.abs(wrapped(direction(a) - direction(b))), 0)}° apart.`;
}

function describeExchange({ impulse, setup }: Outcome): string {
  if (impulse === undefined) return "These balls are not closing in, so they exchange nothing. If they were:";
  const swap = setup.a.mass === setup.b.mass ? " Equal masses simply swap." : "";
  const passed = impulse < leastShown ? brief(impulse, 1) : fixed(impulse, 2);
  return `Now it is a head-on collision: ${passed}\u00a0kg·m/s passes from one ball to the other.${swap}`;
}

export function showNumbers(outcome: Outcome, step: number): void {
  const turn = turnAt(outcome.setup, step);
  const pair = (vector: Vector): string => {
    const { x, y } = turned(vector, turn);
    return `(${fixed(x, 2)}, ${fixed(y, 2)})`;
  };
  for (const when of ["before", "after"] as const) {
    const { velocity, momentum, energy, energyOfA } = outcome[when];
    for (const name of names) setText(`velocity-${name}-${when}`, pair(velocity[name]));
    setText(`momentum-${when}`, pair(momentum));
    setText(`energy-${when}`, `${fixed(energy, 2)} J`);
    const bar = byId(`share-${when}`, HTMLElement);
    const percent = energy > 0 ? (100 * energyOfA) / energy : 50;
    bar.style.setProperty("--share", `${percent}%`);
    bar.ariaLabel = bar.title = `A has ${fixed(energyOfA, 2)} J, B has ${fixed(energy - energyOfA, 2)} J`;
  }
  const flat = turnToFlat(outcome.setup);
  setText("axes", step >= 1 && step <= 3 ? "(along, across)" : "(x, y)");
  setText("turn", `${fixed(Math.abs(flat), 0)}° ${flat > 0 ? "anticlockwise" : "clockwise"}`);
  setText("exchange", describeExchange(outcome));
  setText("result", describeResult(outcome));
  setText("apart", outcome.impulse === undefined ? "Not closing in, so no collision. Aim one ball at the other." : "");
}
