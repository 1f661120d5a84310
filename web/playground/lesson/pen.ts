import { svg } from "../dom.js";
import { length, minus, plus, times, turned, type Vector } from "../vector.js";

/** Draws metres, y up, as SVG pixels about the picture's centre, with the whole picture turned by `turn` degrees. */
export class Pen {
  readonly shapes: SVGElement[] = [];
  /** They lie over the shapes. */
  readonly labels: SVGElement[] = [];
  readonly #taken: { at: Vector; halfWidth: number }[] = [];

  constructor(
    readonly scale: number,
    readonly turn: number,
    readonly size: Vector,
  ) {}

  get textSize(): number {
    return Math.max(13, Math.min(this.size.x, this.size.y) / 30);
  }

  toPixels(point: Vector): Vector {
    const { x, y } = times(turned(point, this.turn), this.scale);
    return { x, y: -y };
  }

  toMetres({ x, y }: Vector): Vector {
    return turned(times({ x, y: -y }, 1 / this.scale), -this.turn);
  }

  line(from: Vector, to: Vector, look: string, opacity = 1): void {
    const [a, b] = [this.toPixels(from), this.toPixels(to)];
    this.shapes.push(svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: look, opacity }));
  }

  circle(centre: Vector, radius: number, look: string): void {
    const { x, y } = this.toPixels(centre);
    this.shapes.push(svg("circle", { cx: x, cy: y, r: radius * this.scale, class: look }));
  }

  arrow(from: Vector, to: Vector, look: string, opacity = 1): void {
    const tail = this.toPixels(from);
    const span = minus(this.toPixels(to), tail);
    const reach = length(span);
    if (reach < 1 || opacity <= 0) return;
    const head = Math.min(reach, this.textSize * 1.2);
    const [shaft, barb] = [head * 0.13, head * 0.45];
    const side = [[0, shaft], [reach - head, shaft], [reach - head, barb]];
    const outline = [...side, [reach, 0], ...side.map(([x, y]) => [x, -y]).reverse()];
    const [cos, sin] = [span.x / reach, span.y / reach];
    const transform = `matrix(${[cos, sin, -sin, cos, tail.x, tail.y].join(" ")})`;
    this.shapes.push(svg("polygon", { points: outline.join(" "), transform, class: `arrow ${look}`, opacity }));
  }

  /** Upright text just past `point` in the direction `away`, kept inside the picture and clear of earlier text. */
  label(point: Vector, away: Vector, text: string, look: string, opacity = 1): void {
    if (opacity <= 0) return;
    const [halfWidth, height] = [text.length * this.textSize * 0.29, this.textSize * 1.25];
    const outward = times(this.toPixels(away), 1 / (length(away) * this.scale || 1));
    const at = plus(this.toPixels(point), { x: outward.x * (halfWidth + height * 1.1), y: outward.y * height * 1.6 });
    const room = this.size.x / 2 - halfWidth - 6;
    at.x = Math.max(-room, Math.min(room, at.x));
    for (const other of this.#taken) {
      const clash = Math.abs(at.x - other.at.x) < halfWidth + other.halfWidth && Math.abs(at.y - other.at.y) < height;
      if (clash) at.y = other.at.y + (at.y < other.at.y ? -height : height);
    }
    this.#taken.push({ at, halfWidth });
    this.labels.push(svg("text", { ...at, class: `label ${look}`, opacity }, text));
  }
}
