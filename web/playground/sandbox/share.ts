// These buttons copy the scene, its embed code or its link.
import type { Scene } from "carom";
import { byId, onClick, setText } from "../dom.js";

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, item]) => `${oneLine(key)}: ${oneLine(item)}`).join(", ")}}`;
}

/** Writes JSON with a line for each key, disc, group and obstacle. */
function sceneText(scene: Scene): string {
  const lines = Object.entries(scene).map(([key, value]: [string, unknown]) => {
    const isTable = Array.isArray(value) && typeof value[0] === "object";
    return `  ${oneLine(key)}: ${isTable ? `[\n    ${value.map(oneLine).join(",\n    ")}\n  ]` : oneLine(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}`;
}

/** The code loads a classic script, because a module from another origin would need its host to send CORS headers. */
function embedCode(scene: Scene, aspect: number): string {
  const source = new URL("carom.global.js", location.href).href.replaceAll("&", "&amp;");
  // "<" occurs only inside strings, where it could otherwise end the script.
  const json = sceneText(scene).replaceAll("<", "\\u003c");
  return `<script src="${source}"></script>
<div style="max-width: 720px; aspect-ratio: ${Number(aspect.toPrecision(5))}"></div>
<script>
Carom.mount(document.currentScript.previousElementSibling, ${json}, {drag: true});
</script>`;
}

async function present(title: string, note: string, text: string): Promise<void> {
  const field = byId("copy-text", HTMLTextAreaElement);
  field.value = text;
  field.classList.toggle("short", !text.includes("\n"));
  setText("copy-title", title);
  setText("copy-note", note);
  setText("copy-status", "");
  byId("copy", HTMLDialogElement).showModal();
  try {
    await navigator.clipboard.writeText(text);
    setText("copy-status", "✓ Copied to the clipboard");
  } catch {
    field.focus();
    field.select();
    setText("copy-status", "The browser would not copy it. It is selected: copy it yourself.");
  }
}

export interface Shared {
  scene(): Scene;
  /** Gives the picture's width over its height. */
  aspect(): number;
  fragment(): string;
}

export function connectSharing(shared: Shared): void {
  const offer = (id: string, title: string, note: string, text: () => string): void =>
    onClick(id, () => void present(title, note, text()));

  const link = (): string => new URL(`#${shared.fragment()}`, location.href).href;
  offer("copy-link", "Link", "It opens this scene from its start, with your changes.", link);
  offer(
    "copy-embed",
    "Embed code",
    "Paste it into any page. It loads carom.global.js from here; for a public page, host a copy of that file.",
    () => embedCode(shared.scene(), shared.aspect()),
  );
  offer("copy-scene", "Scene", "Save it as scene.json. The command line, JavaScript and Python all read it.", () =>
    sceneText(shared.scene()),
  );
}
