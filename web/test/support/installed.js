// A folder in which the packed tarball is installed, as someone without this repository or a compiler would have it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { web } from "../../scripts/tools.js";

/** `borrowed` names packages of our own node_modules that the folder gets too. */
export function useInstalledPackage(...borrowed) {
  const folder = mkdtempSync(join(tmpdir(), "carom-package-"));
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  const write = (name, text) => writeFileSync(join(folder, name), text);
  before(() => {
    write("package.json", '{"type": "module"}');
    const [{ filename }] = JSON.parse(run("npm", "pack", "--json", web));
    run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${filename}`);
    mkdirSync(join(folder, "node_modules/@types"));
    for (const name of borrowed) symlinkSync(join(web, "node_modules", name), join(folder, "node_modules", name));
  });
  after(() => rmSync(folder, { recursive: true }));

  /** Gives what tsc says of a file in strict mode, which is nothing if it compiles. */
  function typeErrors(name, text, ...flags) {
    write(name, text);
    const strict = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"];
    try {
      return run(process.execPath, join(web, "node_modules/typescript/bin/tsc"), ...strict, ...flags, name);
    } catch (error) {
      return error.stdout;
    }
  }
  return { folder, run, write, typeErrors };
}
