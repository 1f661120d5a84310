import { byId, messageOf, onClick, reducedMotion, setText, showProblem } from "../dom.js";
import { latestOnly } from "../latest.js";
import { Diagram } from "./diagram.js";
import { connectHandles, placeHandles } from "./handles.js";
import { showNumbers } from "./numbers.js";
import { collide, film, type Outcome } from "./outcome.js";
import { presets } from "./setup.js";
import { createSliders } from "./sliders.js";

const lastStep = 4;
const diagram = new Diagram();
const stepButtons = [...byId("steps", HTMLElement).querySelectorAll("button")];

let setup = Object.values(presets)[0];
let outcome: Outcome | undefined;
let step = 0;
/** The stage glides towards `step`. */
let stage = 0;
let held = false;
let animation = 0;

function draw(): void {
  if (!outcome) return;
  if (!held) diagram.fit(outcome);
  diagram.element.classList.remove("in-flight");
  diagram.draw(outcome, stage);
  placeHandles(diagram.pen, outcome.setup);
}

/** Calls `show` in each frame with the share of `seconds` gone by, in place of any earlier animation. */
function animate(seconds: number, show: (share: number) => void): void {
  cancelAnimationFrame(animation);
  const start = performance.now();
  const frame = (): void => {
    const share = seconds > 0 ? Math.min(1, (performance.now() - start) / 1000 / seconds) : 1;
    show(share);
    if (share < 1) animation = requestAnimationFrame(frame);
  };
  frame();
}

function goTo(next: number, glide = !reducedMotion.matches): void {
  const from = stage;
  step = next;
  stepButtons.forEach((button, index) => (button.ariaCurrent = index === step ? "step" : null));
  byId("chapters", HTMLElement)
    .querySelectorAll("article")
    .forEach((chapter, index) => (chapter.hidden = index !== step));
  byId("back", HTMLButtonElement).ariaDisabled = String(step === 0);
  setText("next", step === lastStep ? "Start again" : "Next");
  if (outcome) showNumbers(outcome, step);
  animate(glide ? Math.sqrt(Math.abs(step - from)) : 0, (share) => {
    stage = from + (step - from) * share * share * (3 - 2 * share);
    draw();
  });
}

const showSliders = createSliders((name, changes) => {
  setup = { ...setup, [name]: { ...setup[name], ...changes } };
  refresh();
});

const refresh = latestOnly(async () => {
  outcome = await collide(setup);
  showSliders(setup);
  byId("watch", HTMLButtonElement).disabled = outcome.impulse === undefined;
  goTo(step, false);
});

async function watch(): Promise<void> {
  const filmed = setup;
  const frames = await film(filmed, 1.6, 240);
  animate(4, (share) => {
    diagram.element.classList.add("in-flight");
    diagram.drawFlight(filmed, frames.slice(0, 1 + Math.floor(share * (frames.length - 1))));
    if (share === 1) {
      stage = step;
      draw();
    }
  });
}

for (const [title, preset] of Object.entries(presets)) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: title });
  button.addEventListener("click", () => {
    setup = preset;
    refresh();
  });
  byId("presets", HTMLElement).append(button);
}
stepButtons.forEach((button, index) => button.addEventListener("click", () => goTo(index)));
onClick("back", () => goTo(Math.max(0, step - 1)));
onClick("next", () => (step === lastStep ? goTo(0, false) : goTo(step + 1)));
onClick("watch", () => void watch().catch((error: unknown) => showProblem(messageOf(error))));
connectHandles(diagram, {
  get: () => setup,
  set(changed) {
    setup = changed;
    refresh();
  },
  hold(now) {
    held = now;
    draw();
  },
});
new ResizeObserver(draw).observe(diagram.element);
refresh();
