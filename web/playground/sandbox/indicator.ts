import type { Scene, World } from "carom";
import { byId, setAttributes, setText } from "../dom.js";
import { brief } from "../format.js";

/** Each point is the mean over this many readings. Fewer would show the noise of single impacts. */
const readingsPerPoint = 6;
const mostPoints = 200;
/** The pressure axis reaches that of an ideal gas in this share of the box. */
const leastShare = 0.2;

interface Reading {
  time: number;
  /** The piston's, along x, since the counts began. */
  impulse: number;
  area: number;
}

/** Reads the polygon called "piston", which shuts the gas in on its left. Gives nothing if the scene has none. */
function read(world: World): Reading | undefined {
  const { box, time } = world;
  const piston = world.obstacles.find(({ name }) => name === "piston");
  const report = piston && world.kindReports[piston.kind];
  if (!box || piston?.shape !== "polygon" || !report) return undefined;
  const face = Math.min(...piston.points.map(([x]) => x)) - piston.radius;
  return { time, impulse: report.impulse[0], area: face * box.height };
}

/** The indicator diagram plots the pressure on a piston against the gas's area. It takes the histogram's place. */
export class Indicator {
  #readings: Reading[] = [];
  #points: { area: number; pressure: number }[] = [];

  /** The next sample starts a new plot. */
  forget(): void {
    this.#readings = [];
    this.#points = [];
  }

  sample(world: World, scene: Scene): void {
    const now = scene.polygons && read(world);
    byId("indicator", HTMLElement).hidden = !now;
    byId("speeds", HTMLElement).hidden = !!now;
    const { box } = world;
    if (!now || !box) return;
    if (now.time !== this.#readings.at(-1)?.time) this.#add(now, box.height);
    const temperature = scene.contacts?.find((rule) => rule.temperature)?.temperature ?? world.temperature;
    this.#draw(box.width * box.height, world.size * temperature);
  }

  #add(now: Reading, height: number): void {
    const readings = (this.#readings = [...this.#readings.slice(-readingsPerPoint), now]);
    if (readings.length <= readingsPerPoint) return;
    const pressure = (now.impulse - readings[0].impulse) / (now.time - readings[0].time) / height;
    const area = readings.reduce((sum, reading) => sum + reading.area, 0) / readings.length;
    this.#points = [...this.#points.slice(-mostPoints), { area, pressure }];
  }

  /** `product` is N kT, which is pressure times area for an ideal gas. */
  #draw(wholeArea: number, product: number): void {
    const ceiling = Math.max(product / (leastShare * wholeArea), ...this.#points.map(({ pressure }) => 1.05 * pressure)) || 1;
    const place = (area: number, pressure: number): string =>
      `${((100 * area) / wholeArea).toFixed(2)} ${(100 - (100 * pressure) / ceiling).toFixed(2)}`;
    const dots = this.#points.map(({ area, pressure }) => `M${place(area, pressure)}h0`);
    const areas = Array.from({ length: 50 }, (_, i) => (wholeArea * (i + 1)) / 50);
    setAttributes(byId("boyle", SVGPathElement), { d: `M${areas.map((area) => place(area, product / area)).join("L")}` });
    setAttributes(byId("states", SVGPathElement), { d: dots.join("") });
    setAttributes(byId("state", SVGPathElement), { d: dots.at(-1) ?? "" });
    setText("top-pressure", `Pressure ${brief(ceiling, 2)}`);
    setText("top-area", brief(wholeArea));
    const last = this.#points.at(-1);
    byId("diagram", SVGSVGElement).ariaLabel = last
      ? `The pressure is ${brief(last.pressure, 3)} at an area of ${brief(last.area, 3)}.`
      : "No pressure has been measured yet.";
  }
}
