// The outlines that both dialects share, in the proportions that pages have come to expect.
import type { Figure } from "../paint/records.js";

const fullTurn = 2 * Math.PI;

/** Walks `sides` equal edges from (x, y), first to the right, turning clockwise by `stride` corners at each. */
export function walkEdges(x: number, y: number, length: number, sides: number, stride = 1): Figure {
  const points = [];
  for (let edge = 0; edge < sides + (sides % 1); edge++) {
    points.push([x, y]);
    x += length * Math.cos((edge * stride * fullTurn) / sides);
    y += length * Math.sin((edge * stride * fullTurn) / sides);
  }
  // A stride that divides the sides goes round a smaller polygon more than once, and any other makes a star.
  const corners = sides % stride ? sides : sides / stride;
  const half = Math.PI / corners;
  return { points, corners, notch: sides % stride && sides > 3 ? Math.cos(2 * half) / Math.cos(half) : Math.cos(half) };
}

export function square(halfSide: number): Figure {
  return walkEdges(-halfSide, -halfSide, 2 * halfSide, 4);
}

export function triangle(): Figure {
  return walkEdges(-1, 1 / 1.66, 2, 3, 2);
}

export function polygon(sides: number): Figure {
  return walkEdges(-3.5 / sides, -1.316, 7.98 / sides, sides);
}
