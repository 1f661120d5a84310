// What the build's targets share.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";

export const web = join(import.meta.dirname, "..");
export const dist = join(web, "dist");
const wasmSource = join(web, "../bindings/wasm");
const wasmBuild = join(web, "../build/wasm");

/** Runs a program with our output, and throws if it fails. */
export function run(program, ...args) {
  execFileSync(program, args, { cwd: web, stdio: "inherit" });
}

/** Builds a target of bindings/wasm, and gives the path of its module. */
export function buildWasm(target) {
  const toolchain = join(wasmSource, "toolchain.cmake");
  run("cmake", "-S", wasmSource, "-B", wasmBuild, "-G", "Ninja", "--toolchain", toolchain, "--log-level=WARNING");
  run("cmake", "--build", wasmBuild, "--target", target);
  return join(wasmBuild, `${target}.wasm`);
}

/** esbuild, with paths relative to web/. */
export function bundle(options) {
  return build({
    absWorkingDir: web,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    ...options,
  });
}
