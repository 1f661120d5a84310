import type { Collision, Counts, Links, Pressure } from "./records.js";
import type { Box, Disc, NewDisc, Peg, Scene, SceneSource, Segment, Vec2 } from "./scene.js";

export declare class World {
  static create(scene: SceneSource): Promise<World>;
  advanceTo(time: number): void;
  advanceToNextCollision(latest: number): Collision | undefined;
  readonly time: number;
  readonly size: number;
  readonly box: Box | undefined;
  readonly segments: Segment[];
  readonly pegs: Peg[];
  /** The arrays are snapshots in id order; positions and velocities hold x, y pairs. */
  readonly ids: Uint32Array;
  readonly positions: Float64Array;
  readonly velocities: Float64Array;
  readonly radii: Float64Array;
  readonly masses: Float64Array;
  disc(id: number): Disc | undefined;
  links(distance?: number): Links;
  /** The scene with the discs as they are now. */
  toScene(): Scene;
  add(disc: NewDisc): number;
  remove(id: number): void;
  move(id: number, position: Vec2): void;
  resize(id: number, radius: number): void;
  redirect(id: number, velocity: Vec2): void;
  replace(id: number, disc: Partial<Disc>): void;
  resizeBox(width: number, height: number): void;
  recordCollisions(on: boolean): void;
  takeCollisions(): Collision[];
  restartAverages(): void;
  readonly counts: Counts;
  readonly pressure: Pressure | undefined;
  readonly kineticEnergy: number;
  readonly momentum: Vec2;
  readonly temperature: number;
  readonly energyDrift: number;
  readonly deepestOverlap: number;
  readonly stateHash: string;
  clone(): World;
  free(): void;
}

/** The built-in scenes, by name. */
export declare function examples(): Promise<Record<string, Scene>>;
