// A program written against release 0.1.0, which uses all that the npm package exports, types included. It must go on
// compiling, and printing expected.txt, without any change.
import { CaromError, examples, mount, World } from "carom";
import type * as carom from "carom";

/** What the program has printed. */
export const lines: string[] = [];

function show(label: string, ...values: unknown[]): void {
  const plain = (value: unknown): unknown => (ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value);
  lines.push(`${label}: ${JSON.stringify(values.map(plain))}`);
}

/** Measurements are compared to eight digits, because their sums may be reordered. */
const about = (...values: number[]): number[] => values.map((value) => Number(value.toPrecision(8)));

function outcome(call: () => unknown): carom.ErrorKind | "accepted" {
  try {
    call();
    return "accepted";
  } catch (error) {
    if (error instanceof CaromError && error.name === "CaromError") return error.kind;
    throw error;
  }
}

function showState(label: string, world: World): void {
  const { collisions, obstacleCollisions, approximatedCollisions, pocketed }: carom.Counts = world.counts;
  show(label, world.time, world.size, collisions, obstacleCollisions, approximatedCollisions, pocketed, world.stateHash);
}

function showCollision(hit: carom.Collision | undefined): void {
  if (!hit) return show("no collision");
  const { time, a, b, bIs, point, normal, impulse, aBefore, aAfter, bBefore, bAfter } = hit;
  show("collision", time, a, b, bIs, point, normal, impulse, aBefore, aAfter, bBefore, bAfter);
}

const segment: carom.Segment = { from: [14, 1], to: [16, 4] };
const peg: carom.Peg = { x: 15, y: 7, radius: 1.5 };
const resting: carom.NewDisc = { x: 8, y: 5.5 };
const orange: carom.Color = "#ff8800";
const links: carom.LinkStyle = { distance: 6, color: "white", opacity: 0.5, width: 2, fade: true };
const course: carom.Scene = {
  description: "Two discs",
  box: { width: 20, height: 10 },
  restitution: 0.9,
  wall_restitution: 0.8,
  discs: [{ x: 2, y: 5, vx: 3, vy: 0.25, radius: 0.5, mass: 2, color: orange }, resting],
  segments: [segment],
  pegs: [peg],
  allow_overlap: false,
  links,
  background: "black",
  color: "speed",
  obstacle_color: "#456",
  arrows: 0.5,
  trails: 1,
};

const wraps: carom.Boundary = "periodic";
const box: carom.Box = { width: 24, height: 20, boundary: [wraps, "wall"] };
const radius: carom.Range = [0.3, 0.5];
const palette: carom.Paint = ["red", "blue"];
const fill: carom.Fill[] = [
  { count: 40, radius, mass: [1, 2], temperature: 1.5, seed: 7 },
  { count: 6, radius: 0.4, speed: [1, 2], arrange: "random", region: { from: [0, 0], to: [12, 10] }, color: palette },
];

async function runAndRead(): Promise<void> {
  const world = await World.create(course);
  showCollision(world.advanceToNextCollision(0.5));
  showCollision(world.advanceToNextCollision(100));
  world.recordCollisions();
  world.advanceToNextCollision(100);
  world.advanceTo(40);
  world.recordCollisions(false);
  show("parties", world.takeCollisions().map(({ bIs }) => bIs).join());
  showState("course", world);
  show("fixed", world.box, world.segments, world.pegs, world.pockets);
  show("arrays", world.ids, world.positions, world.velocities, world.radii, world.masses, world.spins);
  const disc: carom.Disc | undefined = world.disc(1);
  show("disc", disc, world.disc(2) === undefined);
  const text: carom.SceneSource = JSON.stringify(world.toScene());
  show("toScene", (await World.create(text)).stateHash === world.stateHash);
  world.free();
  show("freed", outcome(() => world.time));
}

async function edit(): Promise<void> {
  const world = await World.create(course);
  show("add", world.add({ x: 5, y: 2, vx: -1 }), outcome(() => world.add({ x: 5, y: 2 })));
  show("move", outcome(() => world.move(0, [3, 8])), outcome(() => world.move(0, [15, 7])));
  show("resize", outcome(() => world.resize(0, 0.75)), outcome(() => world.resize(9, 1)));
  const velocity: carom.Vec2 = [-2, 1];
  world.redirect(1, velocity);
  world.replace(2, { x: 5, y: 3, vx: 1, vy: 1, radius: 0.25, mass: 4 });
  world.resizeBox(22, 11);
  world.advanceTo(5);
  world.remove(1);
  show("past", outcome(() => world.advanceTo(1)), outcome(() => world.advanceToRest()));
  const twin = world.clone();
  twin.advanceTo(15);
  showState("edited", twin);
}

async function measure(): Promise<void> {
  const world = await World.create({ box, fill, links: { distance: 2 } });
  show("no pressure yet", world.pressure === undefined);
  world.advanceTo(5);
  world.restartAverages();
  world.advanceTo(60);
  showState("gas", world);
  const { virial, compressibility, onWalls } = world.pressure as carom.Pressure;
  const estimates: carom.Estimate[] = [virial, compressibility, onWalls];
  show("estimates", ...estimates.map(({ value, error }) => about(value, error)));
  show("sums", about(world.kineticEnergy, world.temperature, ...world.momentum));
  show("exact", Math.abs(world.energyDrift) < 1e-12, world.deepestOverlap < 1e-9);
  const { a, b, distance }: carom.Links = world.links(1.2);
  show("links", world.links().a.length, Array.from(a, (id, i) => [id, b[i], ...about(distance[i])].join()).sort());
}

async function runExamples(): Promise<void> {
  const scenes = await examples();
  for (const name of ["brownian", "classic", "constellation", "cooling", "cradle", "diffusion", "oblique", "pi"]) {
    const world = await World.create(scenes[name]);
    world.advanceTo(1);
    showState(name, world);
  }
  const discs = [{ x: 2, y: 8, vx: 1 }];
  const world = await World.create({ box: { width: 10, height: 10 }, gravity: [0, -9.81], rest_speed: 0.01, discs });
  world.advanceTo(10);
  showState("bouncing", world);
}

function showShot({ time, firstHit, cushions, pocketed, collisions, ids, positions, stateHash }: carom.Shot): void {
  const fallen = pocketed.map(({ ball, pocket }: carom.Pocketing) => [ball, pocket]);
  show("shot", time, firstHit, cushions, fallen, collisions.length, ids, positions.length, stateHash);
}

async function playBilliards(): Promise<void> {
  const game: carom.Game = "eight-ball";
  const rack: carom.Rack = { game, gap: 0.0002, seed: 1097 };
  const opening: carom.Strike = { speed: 8, aim: 0, tip: [0, -0.1], ball: 0 };
  const table = await World.create({ table: "pool-9ft", rack });
  table.recordCollisions(true);
  table.tryShots([opening, { speed: 0.1 }]).forEach(showShot);
  showShot(table.shoot(opening));

  const cloth: carom.Cloth = { sliding: 0.2, rolling: 0.01, spinning: 0.0127, g: 9.81 };
  const pocket: carom.Pocket = { x: 5, y: 5, radius: 0.1 };
  const spin: carom.Spin = [1, 2, 3];
  const world = await World.create({
    discs: [{ x: 0, y: 0, radius: 0.03, mass: 0.17, spin: [0, 10, 0] }],
    cloth,
    ball_friction: 0.05,
    cushion_friction: 0.2,
    cushion_height: 0.035,
    cue_mass: 0.5,
    pockets: [pocket],
    bed: [6, 6],
    strike: { speed: 0.5 },
  });
  world.setSpin(0, spin);
  show("spin", world.spins, outcome(() => world.strike({ speed: 1, tip: [0.9, 0] })));
  world.strike({ speed: 1, aim: 30, tip: [0.2, 0.1] });
  world.advanceToRest();
  showState("rolled", world);
}

function addHost(): HTMLElement {
  const host = document.body.appendChild(document.createElement("div"));
  host.style.cssText = "position: fixed; left: 0; top: 0; width: 400px; height: 200px";
  return host;
}

async function mountView(): Promise<void> {
  let drawn = (): void => undefined;
  const options: carom.MountOptions = {
    fit: "contain",
    paused: true,
    rate: 2,
    maxFps: 30,
    drag: true,
    reducedMotion: "ignore",
    renderer: "software",
    onFrame: () => drawn(),
    onError: (error) => show("error", error.message),
  };
  const host = addHost();
  const view: carom.View = await mount(host, course, options);
  await new Promise<void>((resolve) => ((drawn = resolve), view.redraw()));
  show("view", view.paused, view.rate, view.maxFps, view.drag, view.renderer, host.contains(view.canvas));
  show("mapping", view.toClient([5, 10]), view.toWorld([200, 100]));
  Object.assign(view, { rate: 0.5, maxFps: 60, drag: false });
  view.play();
  show("playing", view.paused, view.rate, view.maxFps, view.drag);
  view.pause();
  showCollision(view.step(0.1));
  showCollision(view.step());
  const changes: carom.SceneChanges = { restitution: 1, links: { distance: 3 }, fill: [{ count: 2, radius: 0.2 }] };
  view.update(changes);
  show("update", view.scene.links, view.world.size, view.world.time, view.world.disc(0));
  show("refused", outcome(() => view.update({ restitution: 2 })));
  view.restart("cradle");
  view.restart();
  showState("restarted", view.world);
  view.destroy();
  show("destroyed", host.querySelector("canvas"));
}

async function useElement(): Promise<void> {
  const element: carom.CaromSceneElement = document.createElement("carom-scene");
  const loaded = (): Promise<unknown> => new Promise((resolve) => element.addEventListener("load", resolve));
  const attributes = { scene: "cradle", fit: "contain", paused: "", drag: "", rate: "0.5", "max-fps": "20" };
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  addHost().append(element);
  await loaded();
  const { world, paused, drag, rate, maxFps } = element.view as carom.View;
  show("element", world.size, paused, drag, rate, maxFps);
  element.scene = course;
  await loaded();
  show("element", element.view?.world.size);
}

/** This part runs in Node too. */
export async function useWorlds(): Promise<void> {
  for (const part of [runAndRead, edit, measure, runExamples, playBilliards]) await part();
}

export async function usePage(): Promise<void> {
  for (const part of [mountView, useElement]) await part();
}
