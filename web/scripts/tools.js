// What the build's targets share.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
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

const inlineWasm = {
  name: "inline-wasm",
  setup({ onResolve }) {
    onResolve({ filter: /^wasm:/ }, ({ path }) => {
      const module = buildWasm(basename(path.slice("wasm:".length), ".gz"));
      if (!path.endsWith(".gz")) return { path: module };
      // A server's compression does poorly on base64, so a large module is compressed before it is encoded.
      writeFileSync(`${module}.gz`, gzipSync(readFileSync(module), { level: 9 }));
      return { path: `${module}.gz` };
    });
  },
};

/** esbuild, with paths relative to web/, where `import bytes from "wasm:TARGET"` builds and inlines a module. */
export function bundle({ plugins = [], loader = {}, ...options }) {
  return build({
    absWorkingDir: web,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    loader: { ".wasm": "binary", ".gz": "binary", ...loader },
    plugins: [inlineWasm, ...plugins],
    ...options,
  });
}
