import { svg } from "../dom.js";
import { length, minus, times, turned, type Vector } from "../vector.js";
import { Labels, type LabelText } from "./labels.js";

/** Draws metres, y up, as SVG pixels about the picture's centre, with the whole picture turned by `turn` degrees. */
export class Pen {
  readonly shapes: SVGElement[] = [];
  /** The labels lie over the shapes. */
  readonly labels: Labels;

  constructor(
    readonly scale: number,
    readonly turn: number,
    readonly size: Vector,
  ) {
    this.labels = new Labels(size, this.textSize);
  }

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

  /** Writes upright text just past `point`, in the direction `away`. */
  label(point: Vector, away: Vector, text: LabelText, look: string, opacity = 1): void {
    const outward = times(this.toPixels(away), 1 / (length(away) * this.scale || 1));
    if (opacity > 0) this.labels.add(this.toPixels(point), outward, text, look, opacity);
  }
}
