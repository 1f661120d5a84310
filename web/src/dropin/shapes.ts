// The outlines of particles.js, whose proportions pages have come to expect.

/** Adds a closed path of equal edges that starts at (x, y), heads right, and turns clockwise by `turn` radians. */
export function traceEdges(
  path: CanvasPath,
  x: number,
  y: number,
  length: number,
  turn: number,
  edges: number,
): void {
  path.moveTo(x, y);
  for (let edge = 0; edge < edges; edge++) {
    x += length * Math.cos(edge * turn);
    y += length * Math.sin(edge * turn);
    path.lineTo(x, y);
  }
  path.closePath();
}

/** Adds the outline of `shape` to the path, and gives how many coats of paint it gets: none if it is unknown. */
export function traceShape(path: CanvasPath, shape: string, x: number, y: number, r: number, sides: number): number {
  const circle = 2 * Math.PI;
  switch (shape) {
    case "circle":
      path.arc(x, y, r, 0, circle);
      path.closePath();
      return 1;
    case "edge":
      path.rect(x - r, y - r, 2 * r, 2 * r);
      return 1;
    case "triangle":
      traceEdges(path, x - r, y + r / 1.66, 2 * r, (2 / 3) * circle, 3);
      return 2;
    case "polygon":
      traceEdges(path, x - (3.5 * r) / sides, y - 1.316 * r, (7.98 * r) / sides, circle / sides, sides);
      return 2;
    case "star":
      traceEdges(path, x - (8 * r) / sides, y - 0.658 * r, (15.96 * r) / sides, (2 * circle) / sides, sides);
      return 2;
    default:
      return 0;
  }
}
