import { checkKeys, discId, discNumbers, invalid, number, pack, pair, strikeNumbers, tuple, word } from "./engine/arguments.js";
import * as driven from "./engine/driven.js";
import * as forces from "./engine/forces.js";
import { loadEngine } from "./engine/load.js";
import { sceneData, sceneText } from "./engine/scene-text.js";
import { Session } from "./engine/session.js";
import * as unpack from "./engine/unpack.js";
import { type BondReport, CaromError, type CastHit, type Collision, type ContactForce } from "./records.js";
import type { Counts, KindReport, Links, Pressure, Shot } from "./records.js";
import type { Bond, Box, Disc, DiscChanges, LawChanges, NewDisc, NewObstacle, Obstacle, Peg, Pocket } from "./scene.js";
import type { Scene, SceneSource, Segment, Spin, Strike, Vec2, Widened } from "./scene.js";

const asIs = (numbers: Float64Array): Float64Array => numbers;

/**
 * Discs that move from one collision to the next. The motion depends on the scene and the edits alone: not on how the
 * time is sliced, nor on the platform. A call that is refused throws a `CaromError` and leaves the world usable.
 *
 * Each read of a typed array gives a new copy, in id order, which is yours to keep, change or transfer.
 */
export class World {
  private readonly session: Session;

  /** Checks the scene, places its `fill`, and starts the clock at 0. From the bytes of a checkpoint, the run goes on. */
  static async create(source: SceneSource | Uint8Array | ArrayBuffer): Promise<World> {
    // The bytes are copied now, since the caller may reuse them while the engine loads.
    const given = source instanceof ArrayBuffer || source instanceof Uint8Array ? new Uint8Array(source).slice() : source;
    const engine = await loadEngine();
    const made = given instanceof Uint8Array ? engine.call("fromCheckpoint", [], given) : engine.call("create", [], sceneText(engine, given));
    return new World(new Session(engine, made.value));
  }

  /** @internal */
  static around(session: Session): World {
    return new World(session);
  }

  private constructor(session: Session) {
    if (!(session instanceof Session)) throw new CaromError("invalid_input", "use `await World.create(scene)`");
    this.session = session;
  }

  /** Runs every collision up to and including `time`, and stops exactly there. */
  advanceTo(time: number): void {
    this.session.change("advanceTo", [number("time", time)]);
  }

  /**
   * Stops just after the next collision and gives it, or stops at `latest` if none comes by then. With `between`, it
   * stops only for a collision or a sensed touch between those two kinds.
   */
  advanceToNextCollision(latest: number, between?: readonly [string, string]): Collision | undefined {
    const given: unknown = between;
    if (given !== undefined && !(Array.isArray(given) && given.length === 2)) throw invalid("between", "two kinds", given);
    const kinds = pack([], between?.map((kind, i) => word(`between[${i}]`, kind)) ?? []);
    const reply = this.session.change("advanceToNextCollision", [number("latest", latest), between ? 1 : 0], kinds);
    return unpack.collisions(reply, this.kindNames)[0];
  }

  /**
   * Runs until nothing moves or spins: on cloth, with drag, or under gravity, fields or springs. Under those three it stops
   * soon after the last disc does, and throws an error of the kind "stuck" once the discs have long lost no energy.
   */
  advanceToRest(): void {
    this.session.change("advanceToRest");
  }

  get time(): number {
    return this.session.read("time").value;
  }

  /** The number of discs. */
  get size(): number {
    return this.session.read("size").value;
  }

  /** Absent on the open plane. */
  get box(): Box | undefined {
    return unpack.box(this.session.read("box").numbers);
  }

  get segments(): Segment[] {
    return unpack.segments(this.session.read("segments").numbers);
  }

  get pegs(): Peg[] {
    return unpack.circles(this.session.read("pegs").numbers);
  }

  get pockets(): Pocket[] {
    return unpack.circles(this.session.read("pockets").numbers);
  }

  /** Every segment, peg, arc, polygon and polyline, in that order and in its present place. */
  get obstacles(): Obstacle[] {
    return driven.obstacles(this.session.read("obstacles"));
  }

  get ids(): Uint32Array {
    return this.session.snapshot("ids", (numbers) => new Uint32Array(numbers));
  }

  /** x, y, x, y, … Periodic positions are wrapped into the box. */
  get positions(): Float64Array {
    return this.session.snapshot("positions", asIs);
  }

  /** vx, vy, vx, vy, … */
  get velocities(): Float64Array {
    return this.session.snapshot("velocities", asIs);
  }

  get radii(): Float64Array {
    return this.session.snapshot("radii", asIs);
  }

  get masses(): Float64Array {
    return this.session.snapshot("masses", asIs);
  }

  /** wx, wy, wz, wx, … All zero without cloth or friction. */
  get spins(): Float64Array {
    return this.session.snapshot("spins", asIs);
  }

  /** How far each disc has turned, in radians anticlockwise and not wrapped. All zero without friction. */
  get angles(): Float64Array {
    return this.session.snapshot("angles", asIs);
  }

  /** Each disc's kind, or "" for none. */
  get kinds(): readonly string[] {
    return this.session.snapshot("kinds", (numbers) => {
      const names = this.kindNames;
      return Array.from(numbers, (kind) => names[kind]);
    });
  }

  /** Every kind that has been named. The first is "", for no kind, and the four walls' kinds follow it. */
  get kindNames(): string[] {
    return unpack.words(this.session.read("kindNames").text);
  }

  /** The colour that an edit has given each disc, in hex. Where it is absent, the scene's holds. */
  get colors(): (string | undefined)[] {
    return unpack.words(this.session.read("colors").text).map((color) => color || undefined);
  }

  /** Absent if no disc has this id. */
  disc(id: number): Disc | undefined {
    return unpack.disc(this.session.read("disc", [discId(id)]).numbers);
  }

  /** In id order, each with its present length and tension. */
  get bonds(): BondReport[] {
    return forces.bonds(this.session.read("bonds").numbers);
  }

  /** The contacts that press, as in a pile, in order of `a`. Impacts are not among them. */
  contactForces(): ContactForce[] {
    return forces.contactForces(this.session.read("contactForces").numbers);
  }

  /** The id of the disc that covers a point. */
  discAt(point: Vec2): number | undefined {
    return this.session.read("discAt", pair("point", point)).numbers.at(0);
  }

  /** The ids, in order, of the discs that have some point within `distance`. */
  discsWithin(point: Vec2, distance: number): Uint32Array {
    return new Uint32Array(this.session.read("discsWithin", [...pair("point", point), number("distance", distance)]).numbers);
  }

  /** What a probe of this radius would meet first on a straight way, with all else standing still. */
  cast(origin: Vec2, direction: Vec2, radius = 0): CastHit | undefined {
    return unpack.castHit(this.session.read("cast", [...pair("origin", origin), ...pair("direction", direction), number("radius", radius)]));
  }

  /** The ids, in order, of the discs that are now in a sensor of that kind. */
  touching(kind: string): Uint32Array {
    return new Uint32Array(this.session.read("touching", [], word("kind", kind)).numbers);
  }

  /** Every pair whose centres are closer than `distance`, by default the scene's `links.distance`. */
  links(distance: number = this.session.read("linkDistance").value): Links {
    return unpack.links(this.session.read("links", [number("distance", distance)]).numbers);
  }

  /** The scene, listing the discs and obstacles as they are now. */
  toScene(): Scene {
    return JSON.parse(this.session.read("toScene").text) as Scene;
  }

  /** The whole run, in the format that the command line, Python and C++ read. `World.create` goes on from it bit for bit. */
  toCheckpoint(): Uint8Array<ArrayBuffer> {
    return this.session.read("toCheckpoint").bytes!;
  }

  /** Gives the new disc's id. Like every edit, it is refused if the disc would overlap anything. */
  add(disc: NewDisc): number {
    const [radius, mass] = this.session.read("usualSize").numbers;
    const numbers = discNumbers(disc, { vx: 0, vy: 0, radius, mass }, ["kind", "color", "over"]);
    const { kind = "", color = "", over = 0 } = disc;
    const words = pack([], [word("kind", kind), word("color", color)]);
    return this.session.change("add", [...numbers, number("over", over)], words).value;
  }

  /** The other ids stay valid, and this one is not used again. */
  remove(id: number): void {
    this.session.change("remove", [discId(id)]);
  }

  move(id: number, position: Vec2): void {
    this.session.change("move", [discId(id), ...pair("position", position)]);
  }

  /** With `over`, the disc reaches the size in that time, pushing its neighbours aside, or stops short without room. */
  resize(id: number, radius: number, options: { over?: number } = {}): void {
    checkKeys("options", options, ["over"]);
    this.session.change("resize", [discId(id), number("radius", radius), number("over", options.over ?? 0)]);
  }

  redirect(id: number, velocity: Vec2): void {
    this.session.change("redirect", [discId(id), ...pair("velocity", velocity)]);
  }

  /** Changes any of position, velocity, radius and mass at once. */
  replace(id: number, changes: Partial<Disc>): void {
    const disc = this.disc(id);
    if (!disc) throw new CaromError("invalid_input", `no disc has the id ${id}`);
    this.session.change("replace", [id, ...discNumbers(changes, disc)]);
  }

  /** Changes many discs at once, all or none. A change of colours alone keeps the pressure's average. */
  set(changes: DiscChanges): void {
    this.session.change("set", ...driven.packChanges(changes, this.size));
  }

  /** Takes the keys that a bond has in a scene, and gives its id. */
  addBond(bond: Widened<Bond>): number {
    return this.session.change("addBond", ...forces.packBond(bond)).value;
  }

  /** The other ids stay valid, and this one is not used again. */
  removeBond(id: number): void {
    this.session.change("removeBond", [discId(id)]);
  }

  /** A `path` counts its times from now. Give the obstacle a `name` to steer or remove it later. */
  addObstacle(obstacle: NewObstacle): void {
    this.session.change("addObstacle", [], sceneText(this.session.engine, driven.sceneWith(obstacle)));
  }

  removeObstacle(name: string): void {
    this.session.change("removeObstacle", [], word("name", name));
  }

  /** Gives an obstacle a velocity, in place of any path or oscillation. One with a `mass` takes the part along its axis. */
  steer(name: string, velocity: Vec2): void {
    this.session.change("steer", pair("velocity", velocity), word("name", name));
  }

  /** Turns an obstacle about its pivot, in radians/T anticlockwise. With `to`, it turns towards that angle and stops there. */
  turn(name: string, angularVelocity: number, to?: number): void {
    const stop = to === undefined ? [0, 0] : [1, number("to", to)];
    this.session.change("turn", [number("angularVelocity", angularVelocity), ...stop], word("name", name));
  }

  /** The discs stay where they are. */
  resizeBox(width: number, height: number): void {
    this.session.change("resizeBox", [number("width", width), number("height", height)]);
  }

  /** Changes the laws from now on. The discs keep their places and velocities, and a pile wakes. */
  change(laws: LawChanges): void {
    this.session.change("change", [], sceneText(this.session.engine, driven.changedLaws(this.session.read("laws"), laws)));
  }

  /** It needs cloth, or `friction` and a spin about z alone. */
  setSpin(id: number, spin: Spin): void {
    this.session.change("setSpin", [discId(id), ...tuple("spin", spin, ["x", "y", "z"])]);
  }

  /** On cloth: replaces the ball's velocity and spin. A miscue is refused. */
  strike(strike: Strike): void {
    this.session.change("strike", strikeNumbers(strike));
  }

  /** Strikes and advances to rest. The shot takes its own collision records. */
  shoot(strike: Strike): Shot {
    return unpack.shots(this.session.change("shoot", strikeNumbers(strike)), this.kindNames)[0];
  }

  /** What `shoot` would give for each strike from this position, which stays as it is. */
  tryShots(strikes: readonly Strike[]): Shot[] {
    const given: unknown = strikes;
    if (!Array.isArray(given)) throw invalid("strikes", "a list", strikes);
    const rows = Array.from(strikes, (strike, i) => strikeNumbers(strike, `strikes[${i}]`));
    return unpack.shots(this.session.read("tryShots", [], new Float64Array(rows.flat())), this.kindNames);
  }

  /** Off at first. Records pile up, in the order they happened, until taken. */
  recordCollisions(on = true): void {
    this.session.change("recordCollisions", [on ? 1 : 0]);
  }

  takeCollisions(): Collision[] {
    return unpack.collisions(this.session.read("takeCollisions"), this.kindNames);
  }

  /** Starts the counts and the pressure's average afresh, as after a warm-up. */
  restartAverages(): void {
    this.session.change("restartAverages");
  }

  get counts(): Counts {
    const [collisions, obstacleCollisions, approximatedCollisions, pocketed] = this.session.read("counts").numbers;
    return { collisions, obstacleCollisions, approximatedCollisions, pocketed };
  }

  /** Absent without a box, or until time has passed and something moves. An edit restarts its average. */
  get pressure(): Pressure | undefined {
    return unpack.pressure(this.session.read("pressure").numbers);
  }

  /** A report for each kind that something has. It is empty until a disc, an obstacle or a rule names a kind. */
  get kindReports(): Partial<Record<string, KindReport>> {
    return driven.kindReports(this.session.read("kindReports"));
  }

  /** The discs' area over the area that is free to them. Absent without a box. */
  get areaFraction(): number | undefined {
    return this.session.read("areaFraction").numbers.at(0);
  }

  /** Spin included. */
  get kineticEnergy(): number {
    return this.session.read("kineticEnergy").value;
  }

  /** Of wells, springs, fields and gravity. That of a uniform acceleration is 0 at the origin. */
  get potentialEnergy(): number {
    return this.session.read("potentialEnergy").value;
  }

  get momentum(): Vec2 {
    const [x, y] = this.session.read("momentum").numbers;
    return [x, y];
  }

  /** kT. Along an axis that conserves momentum, the drift of the whole is left out. */
  get temperature(): number {
    return this.session.read("temperature").value;
  }

  /** The change in total energy since the start, as a share of it. Edits, work and heat do not count. */
  get energyDrift(): number {
    return this.session.read("energyDrift").value;
  }

  /** Now, between any two discs or a disc and an obstacle or wall, as a share of their contact distance. */
  get deepestOverlap(): number {
    return this.session.read("deepestOverlap").value;
  }

  /** 16 hex digits over the ids, the discs and their spins and angles; the same from every front end. */
  get stateHash(): string {
    return unpack.hash(this.session.read("stateHash").numbers);
  }

  /** An independent world in the same state, for trying a shot ahead. */
  clone(): World {
    return new World(new Session(this.session.engine, this.session.read("clone").value));
  }

  /** Gives the memory back now, without waiting for the garbage collector. Calling it again does nothing. */
  free(): void {
    this.session.free();
  }
}

/** The built-in scenes, by name. */
export async function examples(): Promise<Record<string, Scene>> {
  const engine = await loadEngine();
  const scenes: Record<string, Scene> = {};
  for (let index = 0, name; (name = engine.call("exampleName", [index]).text); index++) {
    scenes[name] = sceneData(engine, name);
  }
  return scenes;
}
