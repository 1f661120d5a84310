import { byId } from "./dom.js";

/** A range input, with its value in words beside it and for screen readers. */
export class Slider {
  readonly input: HTMLInputElement;
  readonly #output = document.createElement("output");
  readonly #describe: (value: number) => string;

  constructor(id: string, describe: (value: number) => string, onInput: (value: number) => void) {
    this.input = byId(id, HTMLInputElement);
    this.#describe = describe;
    this.#output.ariaHidden = "true";
    this.input.before(this.#output);
    this.input.addEventListener("input", () => {
      this.show(this.input.valueAsNumber);
      onInput(this.input.valueAsNumber);
    });
  }

  show(value: number): void {
    const { input } = this;
    const [low, high] = [Number(input.min), Number(input.max)];
    input.valueAsNumber = value;
    input.style.setProperty("--filled", `${String((100 * (value - low)) / (high - low))}%`);
    input.ariaValueText = this.#output.value = this.#describe(value);
  }
}
