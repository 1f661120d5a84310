import { mount, type Scene } from "carom";
import { byId } from "../dom.js";
import { discCount } from "./tuning.js";

/** Larger scenes would hold the page up for a picture too small to show them. */
const maxThumbnailDiscs = 10_000;

/** "galton-board" becomes "Galton board". */
export const titleOf = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

/** The gallery lists the built-in scenes. */
export class Gallery {
  readonly #entries: { scene: Scene; radio: HTMLInputElement; thumbnail: HTMLElement }[];

  constructor(scenes: Record<string, Scene>, onChoice: (name: string) => void) {
    this.#entries = Object.entries(scenes).map(([name, scene]) => {
      const radio = Object.assign(document.createElement("input"), { type: "radio", name: "scene", value: name });
      radio.autocomplete = "off";
      radio.addEventListener("change", () => onChoice(name));
      const thumbnail = Object.assign(document.createElement("div"), { className: "thumbnail", ariaHidden: "true" });
      thumbnail.style.backgroundColor = scene.background ?? "";
      const label = document.createElement("label");
      label.append(thumbnail, titleOf(name), radio);
      byId("scenes", HTMLElement).append(label);
      return { scene, radio, thumbnail };
    });
  }

  mark(name: string | undefined): void {
    for (const { radio } of this.#entries) {
      radio.checked = radio.value === name;
      if (radio.checked) radio.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  async drawThumbnails(): Promise<void> {
    for (const { scene, thumbnail } of this.#entries) {
      if (discCount(scene) > maxThumbnailDiscs) continue;
      await new Promise(requestAnimationFrame);
      await mount(thumbnail.appendChild(document.createElement("div")), scene, { paused: true, renderer: "software" });
    }
  }
}
