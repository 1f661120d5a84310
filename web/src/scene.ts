// A scene is the same JSON everywhere. Units are any consistent ones: lengths L, times T, masses M. y points up.

export type Vec2 = readonly [x: number, y: number];

/** One value, or a uniform range. */
export type Range = number | readonly [low: number, high: number];

/** `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"` or a basic CSS name. */
export type Color = string;

/** A colour, a palette dealt out in turn, or `"speed"` for a ramp from slow to fast. */
export type Paint = Color | readonly Color[];

export type Boundary = "wall" | "periodic";

/** Runs from (0, 0) to (width, height). */
export interface Box {
  width: number;
  height: number;
  /** For both axes, or one per axis. Default: `"wall"`. */
  boundary?: Boundary | readonly [x: Boundary, y: Boundary];
}

export interface Disc {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Zero makes a point, which meets everything but other points. */
  radius: number;
  mass: number;
}

/** Velocity defaults to 0, and radius and mass to 1. */
export type NewDisc = Pick<Disc, "x" | "y"> & Partial<Disc>;

/** A seeded group of discs, placed without overlap. */
export interface Fill {
  count: number;
  radius?: Range;
  mass?: Range;
  /** L/T, in a random direction. */
  speed?: Range;
  /** kT. Replaces `speed` by Maxwell velocities with no net momentum. */
  temperature?: number;
  /** Default: whichever fits. */
  arrange?: "random" | "lattice";
  /** The discs lie wholly inside it. Default: the box. */
  region?: { from: Vec2; to: Vec2 };
  seed?: number;
  color?: Paint;
}

/** Fixed and two-sided, with round ends. */
export interface Segment {
  from: Vec2;
  to: Vec2;
}

/** A fixed disc. */
export interface Peg {
  x: number;
  y: number;
  radius: number;
}

export interface LinkStyle {
  /** Centre to centre, L. Zero means no links. */
  distance?: number;
  color?: Color;
  /** 0 to 1. */
  opacity?: number;
  /** Pixels, in a picture 500 pixels high; it scales with the picture. */
  width?: number;
  /** Opacity falls linearly to zero at `distance`. */
  fade?: boolean;
}

/** An unknown key is an error that suggests the nearest known one. */
export interface Scene {
  description?: string;
  /** Absent: the open plane. `mount` gives a box with no size that of its element. */
  box?: Partial<Box>;
  /** 0 to 1. Default: 1. */
  restitution?: number;
  /** For walls, segments and pegs. Default: `restitution`. */
  wall_restitution?: number;
  /** L/T². */
  gravity?: Vec2;
  /** L/T. The rules of collapse and rest act below it. Default: scaled to the scene. */
  rest_speed?: number;
  /** Ids count from 0, and go on through `fill`. */
  discs?: readonly (NewDisc & { color?: Color })[];
  fill?: readonly Fill[];
  segments?: readonly Segment[];
  pegs?: readonly Peg[];
  /** Accept discs that start overlapped, and let them part. */
  allow_overlap?: boolean;
  links?: LinkStyle;
  background?: Color;
  /** For discs with no colour of their own. */
  color?: Paint;
  obstacle_color?: Color;
  /** Each velocity arrow spans this much flight, T. */
  arrows?: number;
  /** Each trail shows this much of the past, T. */
  trails?: number;
}

/** A scene, its JSON text, or the name of a built-in one. */
export type SceneSource = Scene | string;
