import type { CaromError, Scene } from "carom";
import { counted } from "../format.js";
import { discCount, type Tuning } from "./tuning.js";

/** Says why a tuning was refused, in the controls' words. The engine's message names keys that no visitor sees. */
export function explainRefusal(error: CaromError, accepted: Tuning, refused: Tuning, scene: Scene): string {
  const raised = (key: "count" | "size"): boolean =>
    refused.groups.some((group, index) => group[key] > accepted.groups[index][key]);
  const discs = counted(discCount(scene), "disc");
  if (raised("count")) return `There is no room for ${discs} of this size. Lower Size first.`;
  if (raised("size") && error.kind !== "overlap" && scene.fill?.length) {
    return "There is no room for discs that large. Lower Count first.";
  }
  if (raised("size")) return "Discs that large would overlap something where they start.";
  return `That change was refused: ${error.message.replace(/^\S+: /, "")}.`;
}
