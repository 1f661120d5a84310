// Shapes are packed in canvas pixels with y down: some floats, and then four bytes of sRGB with straight alpha.

/** A disc is x, y, radius and colour. */
export const discWords = 4;
/** A line is x0, y0, x1, y1, width and colour. */
export const lineWords = 6;

/** Gives the same memory as integers, for the colours. */
export function words(floats: Float32Array): Int32Array {
  return new Int32Array(floats.buffer, floats.byteOffset, floats.length);
}

/** A regular polygon or star, for a disc of radius 1 at the origin. */
export interface Figure {
  /** The x and y of each point of its outline. */
  points: number[][];
  /** The number of its outer corners. WebGL draws it only if that is a whole number from 3. */
  corners: number;
  /** How far the outline is from the centre half-way between two corners, as a share of their distance. */
  notch: number;
}

/** How discs are drawn. With no member set, they are plain circles. */
export interface DiscStyle {
  figure?: Figure;
  /** How many times the fill is painted: 0, 1 (the default) or 2. The outline lies under the last coat. */
  coats?: number;
  /** The outline's width in pixels. */
  outlineWidth?: number;
  /** The outline's colour, packed. */
  outlineColor?: number;
}
