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

/** Takes away any ball whose centre comes within it. */
export type Pocket = Peg;

/** Angular velocity in radians/T, with z up out of the table. */
export type Spin = readonly [x: number, y: number, z: number];

/** Makes the discs solid balls on a level cloth. The first three are coefficients of friction. */
export interface Cloth {
  sliding?: number;
  rolling?: number;
  spinning?: number;
  /** L/T². */
  g?: number;
}

export type Game = "eight-ball" | "nine-ball" | "snooker" | "carom";

/** The cue ball is id 0, and a pool ball's id is its number. */
export interface Rack {
  game: Game;
  /** Metres between neighbours, on average. Default: 0. */
  gap?: number;
  seed?: number;
}

/** A blow with a level cue. */
export interface Strike {
  /** Of the cue, L/T. */
  speed: number;
  /** Degrees anticlockwise from +x. Default: 0. */
  aim?: number;
  /** Radii right of and above the ball's centre, as the player sees it. Beyond 0.5 is a miscue. */
  tip?: readonly [right: number, up: number];
  /** Default: 0. */
  ball?: number;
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
  discs?: readonly (NewDisc & { spin?: Spin; color?: Color })[];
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

  /** Sets the cloth, cushions and pockets, in metres, kilograms and seconds. Other keys override it. */
  table?: "pool-7ft" | "pool-8ft" | "pool-9ft" | "snooker" | "carom";
  /** In place of `discs`, on a `table`. */
  rack?: Game | Rack;
  /** Made at time 0. */
  strike?: Strike;
  cloth?: Cloth;
  ball_friction?: number;
  /** For walls, segments and pegs. */
  cushion_friction?: number;
  /** Of their nose above the cloth, L. Default: level with each ball's centre. */
  cushion_height?: number;
  /** M. Default: 10/3 of the ball's. */
  cue_mass?: number;
  pockets?: readonly Pocket[];
  /** Draws a table around (0, 0) to this corner. */
  bed?: Vec2;
}

/** A scene, its JSON text, or the name of a built-in one. */
export type SceneSource = Scene | string;
