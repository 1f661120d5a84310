import type { Color, Disc, Vec2, View } from "carom";
import { byId, svg } from "../dom.js";
import type { Forecast } from "./forecast.js";
import type { Stroke } from "./stroke.js";

/** The cue's parts run from tip to butt. Each has a length in metres, half its width at its end, and a colour. */
const cueParts: [number, number, Color][] = [
  [0.008, 0.0062, "#4d8fe8"],
  [0.02, 0.0064, "#f4f1e6"],
  [0.7, 0.0105, "#e3c48e"],
  [0.015, 0.0108, "#c9ccd1"],
  [0.7, 0.015, "#3a1f17"],
];

/** The overlay draws the cue, the paths and the balls' numbers over the table, in the table's own metres. */
export class TableOverlay {
  readonly #view: View;
  readonly #svg = byId("overlay", SVGSVGElement);

  constructor(view: View) {
    this.#view = view;
    let [x, halfWidth] = [0, cueParts[0][1]];
    for (const [length, next, fill] of cueParts) {
      const points = [x, halfWidth, x - length, next, x - length, -next, x, -halfWidth].join(" ");
      byId("cue", SVGElement).append(svg("polygon", { points, fill }));
      [x, halfWidth] = [x - length, next];
    }
  }

  /** Lines the overlay up with the picture. Their boxes are the same, however the page has turned them. */
  fit(): void {
    const { left, top, right, bottom } = this.#view.canvas.getBoundingClientRect();
    const [x0, y0] = this.#view.toWorld([left, top]);
    const [x1, y1] = this.#view.toWorld([right, bottom]);
    const viewBox = [Math.min(x0, x1), -Math.max(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)];
    if (right > left) this.#svg.setAttribute("viewBox", viewBox.join(" "));
  }

  /** Gives the point under an event whose target is the table. */
  pointAt({ offsetX, offsetY }: PointerEvent): Vec2 {
    const { x, y } = this.#svg.viewBox.baseVal;
    return [x + offsetX * this.metresPerPixel, -y - offsetY * this.metresPerPixel];
  }

  get metresPerPixel(): number {
    return this.#svg.viewBox.baseVal.width / byId("table", HTMLElement).clientWidth;
  }

  /** A harder stroke is drawn further back. */
  drawCue({ x, y, radius }: Disc, { aim, speed, tip }: Stroke): void {
    const back = 1.3 * radius + 0.06 * Math.sqrt(speed);
    byId("cue", SVGElement).setAttribute("transform", `translate(${x} ${y}) rotate(${aim}) translate(${-back} ${-tip[0] * radius})`);
  }

  showCue(shown: boolean): void {
    byId("cue", SVGElement).setAttribute("display", shown ? "inline" : "none");
  }

  drawNumbers(shown: (id: number) => boolean): void {
    const { ids, positions, radii } = this.#view.world;
    const labels = [...ids.entries()].filter(([, id]) => shown(id)).map(([i, id]) => {
      const scale = radii[i] / 16;
      const label = svg("g", { transform: `translate(${positions[2 * i]} ${positions[2 * i + 1]}) scale(${scale} ${-scale})` });
      label.append(svg("circle", { r: 9 }), svg("text", {}, String(id)));
      return label;
    });
    byId("numbers", SVGElement).replaceChildren(...labels);
  }

  drawPaths({ paths, pocketed, ghost }: Forecast, struck: number, colourOf: (id: number) => Color): void {
    const r = this.#view.world.radii[0];
    const shapes = [...paths].flatMap(([id, path]) => {
      const stroke = `color-mix(in srgb, ${colourOf(id)} 65%, white)`;
      const look = { stroke, class: id === struck ? "struck" : "", opacity: id === struck ? 0.95 : 0.7 };
      const [cx, cy] = path[path.length - 1];
      const line = svg("polyline", { ...look, points: path.join(" ") });
      return [line, svg("circle", { ...look, cx, cy, r: pocketed.has(id) ? r / 3 : r })];
    });
    if (ghost) shapes.push(svg("circle", { class: "ghost", stroke: "white", cx: ghost[0], cy: ghost[1], r }));
    byId("paths", SVGElement).replaceChildren(...shapes);
  }

  clearPaths(): void {
    byId("paths", SVGElement).replaceChildren();
  }
}
