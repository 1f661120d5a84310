// This is the plane geometry that drawing needs. y points up, and angles are in degrees, anticlockwise.

export interface Vector {
  x: number;
  y: number;
}

export const zero: Vector = { x: 0, y: 0 };

export const plus = (a: Vector, b: Vector): Vector => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Vector, b: Vector): Vector => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Vector, factor: number): Vector => ({ x: a.x * factor, y: a.y * factor });
export const length = (a: Vector): number => Math.hypot(a.x, a.y);
export const direction = (a: Vector): number => (Math.atan2(a.y, a.x) * 180) / Math.PI;
export const between = (a: Vector, b: Vector, share: number): Vector => plus(a, times(minus(b, a), share));

export function turned(a: Vector, angle: number): Vector {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return { x: a.x * cos - a.y * sin, y: a.x * sin + a.y * cos };
}

export const polar = (size: number, angle: number): Vector => turned({ x: size, y: 0 }, angle);

/** Gives the same angle, from -180 to 180. */
export const wrapped = (angle: number): number => angle - 360 * Math.round(angle / 360);

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
