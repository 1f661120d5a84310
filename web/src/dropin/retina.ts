// With `retina_detect`, the live config holds its lengths in canvas pixels, and `tmp.obj` holds them as given.
import { toNumber, type Tree } from "../effects/values.js";
import type { Config } from "./config.js";

function lengths({ particles, interactivity: { modes } }: Config): [name: string, owner: Tree, key: string][] {
  return [
    ["size_value", particles.size, "value"],
    ["size_anim_speed", particles.size.anim, "speed"],
    ["move_speed", particles.move, "speed"],
    ["line_linked_distance", particles.line_linked, "distance"],
    ["line_linked_width", particles.line_linked, "width"],
    ["mode_grab_distance", modes.grab, "distance"],
    ["mode_bubble_distance", modes.bubble, "distance"],
    ["mode_bubble_size", modes.bubble, "size"],
    ["mode_repulse_distance", modes.repulse, "distance"],
  ];
}

/**
 * Gives the function that scales the config's lengths by a pixel ratio. Whatever a page has written since the last
 * call, to `given` or else to the config, counts as a new length in CSS pixels.
 */
export function lengthScaler(config: Config, given: Tree): (ratio: number) => void {
  const lastGiven: Tree = {};
  const lastScaled: Tree = {};
  return (ratio) => {
    for (const [name, owner, key] of lengths(config)) {
      const unchanged = Object.is(owner[key], lastScaled[name]);
      if (Object.is(given[name], lastGiven[name]) && !unchanged) given[name] = owner[key];
      lastGiven[name] = given[name];
      lastScaled[name] = owner[key] = toNumber(given[name], NaN, -Infinity) * ratio;
    }
  };
}
