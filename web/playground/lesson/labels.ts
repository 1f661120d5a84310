import { svg } from "../dom.js";
import { length, minus, plus, type Vector } from "../vector.js";

/** A box is given by its centre and half its size, in pixels about the picture's centre. */
interface Box {
  at: Vector;
  half: Vector;
}

/** A label is plain text, or a symbol, its subscript and the rest, as in u, A and " = 3". */
export type LabelText = string | [symbol: string, subscript: string, rest: string];

const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
/** Labels keep this many pixels from each other and from the picture's edge. */
const margin = 3;

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.at.x - b.at.x) < a.half.x + b.half.x - 0.01 && Math.abs(a.at.y - b.at.y) < a.half.y + b.half.y - 0.01;

/** Sets upright text inside the picture, with no label over another. */
export class Labels {
  readonly elements: SVGElement[] = [];
  readonly #taken: Box[] = [];

  constructor(
    readonly size: Vector,
    readonly textSize: number,
  ) {
    ruler.font = `600 ${textSize}px ${getComputedStyle(document.body).fontFamily}`;
  }

  /** Puts a label just past `point` in the unit direction `outward`, or as near to that as there is room. */
  add(point: Vector, outward: Vector, text: LabelText, look: string, opacity: number): void {
    const [symbol, subscript = "", rest = ""] = [text].flat();
    const { width } = ruler.measureText(symbol + subscript + rest);
    const half = { x: width / 2 + margin, y: 0.7 * this.textSize + margin };
    const clearance = 1.1 * this.textSize;
    const wanted = plus(point, { x: outward.x * (half.x + clearance), y: outward.y * (half.y + clearance) });
    const at = this.#nearestFree(wanted, half);
    this.#taken.push({ at, half });
    const element = svg("text", { ...at, class: `label ${look}`, opacity }, symbol);
    const drop = 0.2 * this.textSize;
    if (subscript) {
      element.append(svg("tspan", { dy: drop, class: "subscript" }, subscript), svg("tspan", { dy: -drop }, rest));
    }
    this.elements.push(element);
  }

  /** Along each axis, the nearest free place is where it is wanted, at the picture's edge or beside another label. */
  #nearestFree(wanted: Vector, half: Vector): Vector {
    const choices = (axis: keyof Vector): number[] => {
      const room = this.size[axis] / 2 - half[axis];
      const beside = this.#taken.flatMap((box) =>
        [-1, 1].map((side) => box.at[axis] + side * (box.half[axis] + half[axis])),
      );
      return [wanted[axis], ...beside].map((place) => Math.max(-room, Math.min(room, place)));
    };
    const places = choices("x").flatMap((x) => choices("y").map((y) => ({ x, y })));
    places.sort((a, b) => length(minus(a, wanted)) - length(minus(b, wanted)));
    return places.find((at) => !this.#taken.some((box) => overlap(box, { at, half }))) ?? places[0];
  }
}
