// `npm run build [TARGET...]` runs the default export of each module in targets/, or of those named.
import { mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import "./scene-types.js";
import { dist } from "./tools.js";

const known = readdirSync(join(import.meta.dirname, "targets")).map((file) => basename(file, ".js"));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`No target "${unknown}". The targets are: ${known.join(", ")}.`);
  process.exit(2);
}

mkdirSync(dist, { recursive: true });
for (const name of asked.length ? asked : known) {
  const target = await import(`./targets/${name}.js`);
  await target.default();
}
