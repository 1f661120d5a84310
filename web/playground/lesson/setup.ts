import { polar, type Vector } from "../vector.js";

export const names = ["a", "b"] as const;
export type Name = (typeof names)[number];
export type Both<Value> = Record<Name, Value>;

export const both = <Value>(of: (name: Name) => Value): Both<Value> => ({ a: of("a"), b: of("b") });

/** The units are kg, m/s and degrees. */
export interface Ball {
  mass: number;
  speed: number;
  heading: number;
}

/** The two balls touch at the origin. `line` is the direction from A's centre to B's, in degrees. */
export type Setup = Both<Ball> & { line: number };

export const topSpeed = 4;

/** The radius is in metres. It grows with the mass, as the balls are of one material. */
export const radiusOf = (ball: Ball): number => 0.85 * Math.cbrt(ball.mass);

export const velocityOf = (ball: Ball): Vector => polar(ball.speed, ball.heading);

export const centreOf = (setup: Setup, name: Name): Vector =>
  polar(radiusOf(setup[name]) * (name === "a" ? -1 : 1), setup.line);

const ball = (mass: number, speed: number, heading: number): Ball => ({ mass, speed, heading });

export const presets: Record<string, Setup> = {
  "Glancing blow": { line: 30, a: ball(2, 3.2, 85), b: ball(3, 2.8, -110) },
  "Pool shot": { line: 35, a: ball(2, 4, 0), b: ball(2, 0, 0) },
  "Head on": { line: 20, a: ball(3, 2.5, 20), b: ball(3, 1, -160) },
  "Heavy meets light": { line: -25, a: ball(8, 2.5, 15), b: ball(0.5, 2, 100) },
};
