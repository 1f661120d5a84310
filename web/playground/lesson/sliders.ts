import { byId } from "../dom.js";
import { fixed } from "../format.js";
import { Slider } from "../slider.js";
import { names, topSpeed, type Ball, type Name, type Setup } from "./setup.js";

const kinds = [
  { key: "mass", title: "Mass", limits: { min: 0.5, max: 10, step: 0.5 }, decimals: 1, unit: " kg" },
  { key: "speed", title: "Speed", limits: { min: 0, max: topSpeed, step: 0.1 }, decimals: 1, unit: " m/s" },
  { key: "heading", title: "Heading", limits: { min: -180, max: 180, step: 1 }, decimals: 0, unit: "°" },
] as const;

/** Gives each ball its sliders. The result makes them show a setup. */
export function createSliders(onInput: (name: Name, changes: Partial<Ball>) => void): (setup: Setup) => void {
  const updates = names.flatMap((name) =>
    kinds.map(({ key, title, limits, decimals, unit }) => {
      const id = `${key}-${name}`;
      const row = Object.assign(document.createElement("div"), { className: "slider" });
      row.append(
        Object.assign(document.createElement("label"), { htmlFor: id, textContent: title }),
        Object.assign(document.createElement("input"), { id, type: "range" }, limits),
      );
      byId(`sliders-${name}`, HTMLElement).append(row);
      const slider = new Slider(id, (value) => fixed(value, decimals) + unit, (value) => onInput(name, { [key]: value }));
      return (setup: Setup) => slider.show(setup[name][key]);
    }),
  );
  return (setup) => updates.forEach((update) => update(setup));
}
