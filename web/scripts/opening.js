// Splits the engine into its opening and its rest. The opening gets the functions that a rehearsal calls.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const box = { width: 800, height: 400 };
const colors = ["#ff6347", "#ffd700ff"];
const corner = { from: [0, 0], to: [200, 200] };
/**
 * Backgrounds and pits as pages have them. A scene that calls a function which none of these does gets no preview.
 * Bonds, tables and the scene's own obstacles are left out, since they would make the opening half as large again.
 */
const scenes = [
  "classic",
  "oblique",
  "ball-pit",
  { discs: [{ x: 0, y: 0, vx: 6, color: "#f00" }, { x: 12, y: 1 }] },
  { box, fill: [{ count: 150, radius: [2, 5], speed: [10, 40], color: colors }], links: { distance: 110, fade: true, color: "#fff" } },
  { box: { ...box, boundary: "periodic" }, fill: [{ count: 300, radius: 3.5, speed: 40 }], color: "speed", trails: 0.5, links: { distance: 50 } },
  { box, fill: [{ count: 4000, radius: 1.5, speed: 20, seed: 2 }, { count: 3, radius: 30, mass: 9, temperature: 1 }] },
  { box, fill: [{ count: 9, region: corner, kind: "dot" }, { count: 50, radius: [2, 4], mass: [1, 3], arrange: "lattice" }], drag: 0.1 },
  { box, gravity: [0, -900], restitution: 0.6, friction: 0.4, rolling_friction: 0.05, fill: [{ count: 300, radius: [6, 18] }] },
  { box: { width: 450, height: 580 }, fill: [{ count: 59, radius: [2, 4], arrange: "lattice" }] },
  { box, gravity: [0, -900], restitution: 0.4, background: "#0000", description: 'An "empty" pit, à la carte' },
];

/** Makes the calls of src/view/preview.ts. */
function rehearse(engine, text) {
  const session = engine.call("create", [], text).value;
  engine.call("box", [session]);
  engine.call("drawList", [session, box.width, box.height, 0, 1, 40_000, 0, 0, 0, 0]);
  engine.call("rasterize", [session]);
}

/** Imports the package's own sources, which are TypeScript. */
async function importSources(...modules) {
  const contents = modules.map((module) => `export * from "./${module}.js";`).join("");
  const stdin = { contents, resolveDir: join(import.meta.dirname, "../src") };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** Gives the two parts of the module in `file`. */
export async function splitEngine(file) {
  const { Engine, sceneText, split } = await importSources("engine/engine", "engine/scene-text", "wasm/parts");
  execFileSync("wasm-split", ["--instrument", "--all-features", file, "--output", `${file}.counting`]);
  const engine = await new Engine(() => {}).start(await WebAssembly.compile(readFileSync(`${file}.counting`)));
  for (const scene of scenes) rehearse(engine, sceneText(engine, scene));

  // The profile is 8 bytes of hash, and then for each function the time of its first call, or 0. It goes over the idle stack.
  const size = engine.call("__write_profile", [0, 2 ** 16]).value;
  const firstCalls = new Uint32Array(engine.bytes(8, size - 8).slice().buffer);
  return split(readFileSync(file), (index) => firstCalls[index] > 0);
}
