// `npm run serve` shows the built playground. PORT chooses the port.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { serveFolder } from "./static-server.js";
import { dist } from "./tools.js";

const playground = join(dist, "playground");
if (!existsSync(playground)) {
  console.error("The playground is not built yet: run `npm run build` first.");
  process.exit(1);
}
try {
  const { origin } = await serveFolder(playground, Number(process.env.PORT ?? 8000));
  console.log(`The playground is at ${origin}/ (Ctrl+C stops it).`);
} catch (error) {
  console.error(`${error.message}. Set PORT to choose another port.`);
  process.exit(1);
}
