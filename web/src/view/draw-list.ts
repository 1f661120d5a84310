// What the engine has to draw in a frame.
import type { Session } from "../engine/session.js";
import { words } from "../paint/records.js";
import type { View } from "./types.js";

/** A scene gives its link width for a picture this many pixels high. */
const linkWidthBasis = 500;
/** A frame draws at most so many links. Each has to be blended, so more would block the page. */
const mostLinks = { software: 40_000, webgl: 300_000 };

/** The layers are views of the engine's memory, and last until its next call. */
export interface DrawList {
  under: Float32Array;
  discs: Float32Array;
  over: Float32Array;
  /** The background, as one line that covers the canvas. */
  background: Float32Array;
  /** The links that are not among the lines. Only WebGL draws these: pairs of indices into `ends`. */
  links: { ends: Float32Array; pairs: Uint32Array; color: number; distance: number; width: number; opacity: number };
  /** Whether the link distance had to be cut short. */
  linksCut: boolean;
}

interface Request {
  renderer: View["renderer"];
  /** Whether the scene's lengths are CSS pixels. */
  inPixels: boolean;
  /** The page shows these itself: so many of the last segments, and the discs with these ids. */
  hiddenSegments?: number;
  hiddenDiscs?: number[];
  /** Lines join this point to the discs within reach, in the scene's units. */
  pointer?: [x: number, y: number, reach: number];
}

export function readDrawList(session: Session, { width, height }: HTMLCanvasElement, request: Request): DrawList {
  const { renderer, inPixels, hiddenSegments = 0, hiddenDiscs = [], pointer = [0, 0, 0] } = request;
  const linkScale = inPixels ? linkWidthBasis / (session.read("box").numbers.at(1) ?? linkWidthBasis) : 1;
  const values = [width, height, +(renderer === "webgl"), linkScale, mostLinks[renderer], hiddenSegments, ...pointer];
  const { numbers, value } = session.read("drawList", values, Float64Array.from(hiddenDiscs));
  const { buffer } = session.engine.bytes(0, 0);
  const [under, discs, over, ends] = [0, 2, 4, 6].map((at) => new Float32Array(buffer, numbers[at], numbers[at + 1] / 4));
  const pairs = new Uint32Array(buffer, numbers[8], numbers[9] / 4);
  const [backgroundColor, color, distance, linkWidth, opacity] = numbers.subarray(10);
  const background = Float32Array.of(-1, height / 2, width + 1, height / 2, height + 2, 0);
  words(background)[5] = backgroundColor;
  return { under, discs, over, background, links: { ends, pairs, color, distance, width: linkWidth, opacity }, linksCut: !!value };
}
