// A step ends at a collision, which is named in words and marked on the picture.
import type { Collision, View } from "carom";
import { byId, svg } from "../dom.js";
import { brief } from "../format.js";
import { circleOnStage, toStage } from "./stage.js";

/** A dashed circle of this radius, in CSS pixels, leads the eye to discs that are too small to find. */
const finderRadius = 28;

export function describeContact({ a, b, bIs, time, sensed }: Collision): string {
  const other = bIs === "wall" ? `the ${["left", "right", "bottom", "top"][b]} wall` : `${bIs} ${b}`;
  return `Disc ${a} ${bIs === "pocket" ? "fell into" : sensed ? "touched" : "hit"} ${other} at ${brief(time, 6)}\u00a0s.`;
}

/** Rings the discs of a collision and dots its point. With no collision, it clears the mark. */
export function markContact(view: View, collision: Collision | undefined): void {
  const layer = byId("contact", SVGSVGElement);
  if (!collision) return layer.replaceChildren();
  const ids = collision.bIs === "disc" ? [collision.a, collision.b] : [collision.a];
  const rings = ids.flatMap((id) => view.world.disc(id) ?? []).map((disc) => circleOnStage(view, disc, 2));
  const point = toStage(view, { x: collision.point[0], y: collision.point[1] });
  const circle = ({ x, y }: typeof point, r: number, look: string): SVGElement =>
    svg("circle", { cx: x, cy: y, r, class: look });
  const areSmall = rings.every(({ r }) => r < finderRadius / 2);
  layer.replaceChildren(
    ...rings.map((ring) => circle(ring, ring.r, "party")),
    areSmall ? circle(point, finderRadius, "finder") : circle(point, 4, "point"),
  );
}
