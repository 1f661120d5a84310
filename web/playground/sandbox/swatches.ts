import type { Paint, Scene } from "carom";
import { byId } from "../dom.js";

const speedRamp = "linear-gradient(135deg, #3048c8, #8852ee, #f054a0, #ffa054, #fff4aa)";

const choices: Record<string, Paint | undefined> = {
  "The scene’s own colours": undefined,
  "By speed": "speed",
  Billiards: ["#f7f0dc", "#ffd24d", "#f0603c"],
  Lagoon: ["#5cd6b0", "#7fd4ff", "#4f8cff"],
  Orchid: ["#ff8fc7", "#c59bff", "#ffd6ea"],
};

/** Gives a CSS background that shows the colours as a pie. */
function preview(paints: Paint[]): string {
  const colors = [...new Set(paints.flat())].slice(0, 6);
  if (colors.includes("speed")) return speedRamp;
  const slices = colors.map((color, index) => `${color} 0 ${(100 * (index + 1)) / colors.length}%`);
  return `conic-gradient(${slices.join(", ")})`;
}

/** The swatches offer a choice of colour. */
export class Swatches {
  readonly #picker = byId("own-colour", HTMLInputElement);
  readonly #radios = new Map<Paint | undefined, HTMLInputElement>();

  constructor(onChoice: (paint: Paint | undefined) => void) {
    for (const [title, paint] of Object.entries(choices)) {
      const radio = Object.assign(document.createElement("input"), { type: "radio", name: "colour", title });
      radio.autocomplete = "off";
      radio.ariaLabel = title;
      if (paint) radio.style.background = preview([paint]);
      radio.addEventListener("change", () => onChoice(paint));
      this.#radios.set(paint, radio);
    }
    byId("swatches", HTMLElement).append(...this.#radios.values());
    this.#picker.addEventListener("input", () => onChoice(this.#picker.value));
  }

  show(base: Scene, chosen: Paint | undefined): void {
    const own = [...(base.discs ?? []), ...(base.fill ?? [])].map(({ color }) => color ?? base.color ?? "white");
    for (const [paint, radio] of this.#radios) {
      radio.checked = String(paint) === String(chosen);
      if (!paint) radio.style.background = preview(own.length ? own : ["white"]);
    }
    this.#picker.classList.toggle("chosen", ![...this.#radios.values()].some(({ checked }) => checked));
  }
}
