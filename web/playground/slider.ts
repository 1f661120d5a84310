import { byId } from "./dom.js";

/** A finger shows whether it slides or scrolls once it has gone this many CSS pixels. */
const decidingDistance = 8;

/** A range input, with its value in words beside it and for screen readers. */
export class Slider {
  readonly input: HTMLInputElement;
  readonly #output = document.createElement("output");
  readonly #describe: (value: number) => string;
  readonly #onInput: (value: number) => void;
  #shown = 0;
  /** A browser may move the thumb to a finger that only means to scroll. The value is held back until that is known. */
  #touch: { x: number; y: number; intent?: "slide" | "scroll"; heldBack?: number } | undefined;

  constructor(id: string, describe: (value: number) => string, onInput: (value: number) => void) {
    const input = (this.input = byId(id, HTMLInputElement));
    this.#describe = describe;
    this.#onInput = onInput;
    this.#output.ariaHidden = "true";
    input.before(this.#output);
    // A reload would otherwise put back a position that the page knows nothing of.
    input.autocomplete = "off";
    input.addEventListener("input", () => this.#hearInput());
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
      input.addEventListener(type, (event) => this.#hearTouch(event), { passive: true });
    }
  }

  show(value: number): void {
    const { input } = this;
    const [low, high] = [Number(input.min), Number(input.max)];
    input.valueAsNumber = this.#shown = value;
    input.style.setProperty("--filled", `${String((100 * (value - low)) / (high - low))}%`);
    input.ariaValueText = this.#output.value = this.#describe(value);
  }

  #accept(value: number): void {
    this.show(value);
    this.#onInput(value);
  }

  #hearInput(): void {
    if (!this.#touch || this.#touch.intent === "slide") return this.#accept(this.input.valueAsNumber);
    this.#touch.heldBack = this.input.valueAsNumber;
    this.input.valueAsNumber = this.#shown;
  }

  #hearTouch({ type, changedTouches }: TouchEvent): void {
    // The page moves under a finger that scrolls it, so only the screen's coordinates tell how far the finger went.
    const { screenX: x, screenY: y } = changedTouches[0];
    if (type === "touchstart") this.#touch = { x, y };
    const touch = this.#touch;
    if (!touch) return;
    const [across, down] = [Math.abs(x - touch.x), Math.abs(y - touch.y)];
    if (Math.max(across, down) > decidingDistance) touch.intent ??= across > down ? "slide" : "scroll";
    if (type === "touchend" || type === "touchcancel") this.#touch = undefined;
    const isTap = type === "touchend" && !touch.intent;
    if (isTap && touch.heldBack !== undefined) this.#accept(touch.heldBack);
  }
}
