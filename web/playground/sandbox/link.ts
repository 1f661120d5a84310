// A link holds a scene that is not built in as "scene=" and its JSON, deflated, in URL-safe base64.
import type { Scene } from "carom";
import { brief } from "../format.js";

const prefix = "scene=";
const maxCharacters = 100_000;
const maxBytes = 2_000_000;
export const maxDiscs = 100_000;

const tooLarge = (limit: number, unit: string): Error =>
  new Error(`The scene is too large for a link: the limit is ${brief(limit)} ${unit}.`);

const damaged = (): Error => new Error("It is damaged or was cut short. Ask for it again, and copy all of it.");

export const holdsScene = (fragment: string): boolean => fragment.startsWith(prefix);

/** Counts what it can of JSON that may not be a scene at all; the engine reports the rest. */
export function checkCount(scene: Scene | null): void {
  const counts = [scene?.fill].flat().map((group) => Number(group?.count) || 0);
  const total = counts.reduce((sum, count) => sum + count, Array.isArray(scene?.discs) ? scene.discs.length : 0);
  if (total > maxDiscs) throw tooLarge(maxDiscs, "discs");
}

/** Stops once the text is longer than `maxBytes`, and then gives nothing. */
async function inflate(base64: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= maxBytes; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** Unpacks a scene, which the engine has yet to check. */
export async function fromFragment(fragment: string): Promise<Scene> {
  if (fragment.length > maxCharacters) throw tooLarge(maxCharacters, "characters");
  let scene: Scene | undefined;
  try {
    const json = await inflate(fragment.slice(prefix.length));
    scene = json === undefined ? undefined : (JSON.parse(json) as Scene);
  } catch {
    throw damaged();
  }
  if (scene === undefined) throw tooLarge(maxBytes, "bytes of JSON");
  if (typeof scene !== "object" || scene === null) throw damaged();
  checkCount(scene);
  return scene;
}
