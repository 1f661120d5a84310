// `npm run bench`: the drop-in beside particles.js and tsParticles, in one run of headless Chromium.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { web } from "../scripts/tools.js";
import { launch } from "../test/support/browser.js";

const { values: options } = parseArgs({
  options: {
    counts: { type: "string", default: "100,300,1000,10000" },
    "out-mode": { type: "string", default: "bounce" },
    "back-ends": { type: "boolean", default: false },
    against: { type: "string" },
    rounds: { type: "string", default: "3" },
  },
});

const carom = { name: "Carom", script: "/dist/particles.min.js" };
const peers = [
  { name: "particles.js", script: "/node_modules/particles.js/particles.js" },
  { name: "tsParticles", script: "/node_modules/@tsparticles/slim/tsparticles.slim.bundle.min.js" },
];
const backEnds = ["canvas", "rasteriser"].map((backEnd) => ({ ...carom, name: `Carom, ${backEnd}`, backEnd }));
const otherBuild = options.against && [{ name: "Carom, other build", path: options.against }];
const contenders = [carom, ...(otherBuild ?? (options["back-ends"] ? backEnds : peers))];
const milliseconds = { warmUp: 300, frames: 400, simulate: 150 };

async function prepare(session, contender, count) {
  const page = await session.open({
    viewport: { width: 1920, height: 1080 },
    html: '<div id="host" style="position: fixed; inset: 0; background: #234"></div>',
  });
  page.on("console", (message) => message.type() === "warning" && page.errors.push(message.text()));
  await page.addScriptTag({ url: "/bench/page.js" });
  await page.addScriptTag({ path: contender.path ?? join(web, contender.script) });
  await page.evaluate((scene) => window.bench.start(scene), { ...contender, count, outMode: options["out-mode"] });
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });

  async function mainThreadMs() {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  }
  /** The main thread's processor time for one frame, or for one step of the simulation. */
  async function time(task, duration) {
    const before = await mainThreadMs();
    const repeats = await page.evaluate(([name, ms]) => window.bench[name](ms), [task, duration]);
    if (page.errors.length) throw new Error(`${contender.name}: ${page.errors.join("; ")}`);
    return ((await mainThreadMs()) - before) / repeats;
  }
  await time("frames", milliseconds.warmUp);
  return { page, time, frames: [], simulate: [] };
}

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The contenders take turns, so that a change in the machine's load falls on all of them. */
async function compare(session, count) {
  const runs = [];
  for (const contender of contenders) runs.push(await prepare(session, contender, count));
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const run of runs) {
      for (const task of ["frames", "simulate"]) run[task].push(await run.time(task, milliseconds[task]));
    }
  }
  for (const { page } of runs) await page.context().close();
  return runs.map(({ frames, simulate }) => [median(frames), median(simulate)]);
}

function printRow(count, name, ...cells) {
  console.log(String(count).padStart(9), "", name.padEnd(18), ...cells.map((cell) => cell.padStart(12)));
}

const session = await launch();
try {
  console.log(`Chromium ${session.browser.version()}, software drawing, 1920 x 1080, out_mode ${options["out-mode"]}.`);
  console.log("Processor time of the main thread; the frame includes rasterising. Ratios are to Carom.\n");
  printRow("particles", "library", "frame, ms", "ratio", "simulate, ms", "ratio");
  for (const count of options.counts.split(",").map(Number)) {
    const results = await compare(session, count);
    results.forEach((times, index) => {
      const cells = times.flatMap((ms, task) => [ms.toFixed(2), (ms / results[0][task]).toFixed(2)]);
      printRow(count, contenders[index].name, ...cells);
    });
  }
} finally {
  await session.close();
}
