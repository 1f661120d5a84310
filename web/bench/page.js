// Runs in the page: one library on the benchmark's scene, with frames driven by hand.

/** The scene for a count: a tenth of the canvas covered, and about three links for each particle. */
function sceneFor(count) {
  const area = innerWidth * innerHeight;
  const radiusOf = (share) => Math.sqrt((share * area) / (Math.PI * count));
  return { count, radius: radiusOf(0.1), distance: radiusOf(6) };
}

/** That of particles.js's own demo: 73 pixels a second, root mean square. */
const speed = 6;

function startParticlesJs({ count, radius, distance }, outMode) {
  window.particlesJS("host", {
    particles: {
      number: { value: count, density: { enable: false } },
      size: { value: radius },
      opacity: { value: 0.5 },
      line_linked: { distance, opacity: 0.4 },
      move: { speed, bounce: true, out_mode: outMode },
    },
    interactivity: { events: { onhover: { enable: false }, onclick: { enable: false } } },
  });
  const { pJS } = window.pJSDom[0];
  return { live: pJS, count: pJS.particles.array.length, simulate: () => pJS.fn.particlesUpdate() };
}

/** Carom finds its links as it paints, so it simulates by a whole WebGL frame: with the uploads, but nothing drawn. */
function startCarom(scene, outMode) {
  for (const name of ["clear", "drawArrays", "drawArraysInstanced"]) WebGL2RenderingContext.prototype[name] = () => {};
  const { live, count } = startParticlesJs(scene, outMode);
  function simulate() {
    const { backEnd } = live.tmp;
    live.tmp.backEnd = "webgl";
    live.fn.particlesDraw();
    live.tmp.backEnd = backEnd;
  }
  return { live, count, simulate };
}

async function startTsParticles({ count, radius, distance }, outMode) {
  await window.loadSlim(window.tsParticles);
  const container = await window.tsParticles.load({
    id: "host",
    options: {
      fullScreen: { enable: false },
      pauseOnBlur: false,
      pauseOnOutsideViewport: false,
      particles: {
        number: { value: count },
        size: { value: radius },
        opacity: { value: 0.5 },
        links: { enable: true, distance, opacity: 0.4, color: "#fff" },
        collisions: { enable: true },
        // Its velocities are 1 long, and those of particles.js 0.41 on average.
        move: { enable: true, speed: 0.41 * speed, outModes: outMode },
      },
    },
  });
  const { particles } = container;
  return { count: particles.count, simulate: () => particles.update({ value: 1000 / 60, factor: 1 }) };
}

/** Puts the animation frames under our control, and gives the function that runs the next one, 1/60 s later. */
function takeOverFrames() {
  const waiting = new Map();
  let handle = 0;
  let now = performance.now();
  window.requestAnimationFrame = (callback) => (waiting.set(++handle, callback), handle);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  return () => {
    const callbacks = [...waiting.values()];
    if (!callbacks.length) throw new Error("the library has stopped drawing");
    waiting.clear();
    now += 1000 / 60;
    for (const callback of callbacks) callback(now);
  };
}

const realFrame = window.requestAnimationFrame.bind(window);
const runFrame = takeOverFrames();
let running;

/** Runs `work` once in each real frame, until `milliseconds` have passed and at least twice. Gives the count. */
async function repeatInFrames(work, milliseconds) {
  const end = performance.now() + milliseconds;
  let count = 0;
  for (; count < 2 || performance.now() < end; count++) {
    await new Promise(realFrame);
    work();
  }
  // The canvas is rasterised after the callback, so the last frame is over only when the next begins.
  await new Promise(realFrame);
  return count;
}

window.bench = {
  async start({ name, count, outMode, backEnd }) {
    const start = { tsParticles: startTsParticles, "particles.js": startParticlesJs }[name] ?? startCarom;
    running = await start(sceneFor(count), outMode);
    if (running.count !== count) throw new Error(`${name} made ${running.count} particles, not ${count}`);
    if (backEnd) running.live.tmp.backEnd = backEnd;
  },

  frames: (milliseconds) => repeatInFrames(runFrame, milliseconds),

  /** Motion, collisions and links. The libraries that draw as they go are given nothing to draw on. */
  simulate(milliseconds) {
    const canvas = running.live?.canvas;
    const context = canvas?.ctx;
    const calls = ["beginPath", "moveTo", "lineTo", "stroke", "closePath", "save", "restore", "clearRect", "drawImage"];
    if (canvas) canvas.ctx = { canvas: canvas.el, ...Object.fromEntries(calls.map((call) => [call, () => {}])) };
    const end = performance.now() + milliseconds;
    let count = 0;
    for (; count < 2 || performance.now() < end; count++) running.simulate();
    if (canvas) canvas.ctx = context;
    return count;
  },
};
