// What the build's targets share.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { splitEngine } from "./opening.js";

export const web = join(import.meta.dirname, "..");
export const dist = join(web, "dist");
const wasmSource = join(web, "../bindings/wasm");
const wasmBuild = join(web, "../build/wasm");

/** Runs a program with our output, and throws if it fails. */
export function run(program, ...args) {
  execFileSync(program, args, { cwd: web, stdio: "inherit" });
}

/** Compresses bytes into what src/wasm/unpack.ts reads. */
export function pack(input) {
  const options = ["--format=raw", "--lzma1=preset=9e,dict=1MiB,lc=3,lp=0,pb=0", "--stdout", "--quiet"];
  return { size: input.length, base64: execFileSync("xz", options, { input }).toString("base64") };
}

/** Compresses bytes into what src/wasm/inflate.ts reads. Zopfli writes zlib's format, 5% smaller than zlib does. */
function deflate(bytes) {
  const file = join(wasmBuild, "part");
  writeFileSync(file, bytes);
  return execFileSync("zopfli", ["--zlib", "-c", file]).toString("base64");
}

/** Builds a target of bindings/wasm, and gives what is packed of it, by the names under which it is imported. */
async function buildWasm(target) {
  const toolchain = join(wasmSource, "toolchain.cmake");
  run("cmake", "-S", wasmSource, "-B", wasmBuild, "-G", "Ninja", "--toolchain", toolchain, "--log-level=WARNING");
  run("cmake", "--build", wasmBuild, "--target", target);
  const file = join(wasmBuild, `${target}.wasm`);
  if (target !== "carom") return { small: pack(readFileSync(file)) };
  const { opening, rest } = await splitEngine(file);
  return { opening: deflate(opening), rest: deflate(rest) };
}

const builtModules = new Map();

/** Makes `import "packed:opening"` and `"packed:rest"` give the engine's parts, and `"packed:small"` the target `smallEngine`. */
const packedModules = (smallEngine) => ({
  name: "packed-modules",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^packed:/ }, ({ path }) => ({ path: path.replace("packed:", ""), namespace: "packed" }));
    onLoad({ filter: /./, namespace: "packed" }, async ({ path }) => {
      const target = path === "small" ? smallEngine : "carom";
      if (!builtModules.has(target)) builtModules.set(target, buildWasm(target));
      return { contents: `export default ${JSON.stringify((await builtModules.get(target))[path])}` };
    });
  },
});

/** Strips the comments and spaces from shaders, all but the line break that must follow `#version`. */
const shortShaders = {
  name: "short-shaders",
  setup({ onLoad }) {
    const shorten = (_, version, source) =>
      JSON.stringify(
        version +
          source
            .replace(/\/\/.*/g, "")
            .replace(/\s+/g, " ")
            .replace(/ ?([^\w. ]) ?/g, "$1"),
      );
    onLoad({ filter: /shaders\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/`(#version.*\n)([^`]*)`/g, shorten),
      loader: "ts",
    }));
  },
};

/** Runs esbuild, with paths relative to web/. */
export function bundle({ smallEngine = "carom_particles", ...options }) {
  return build({
    absWorkingDir: web,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome95", "firefox90", "safari16.4"],
    logLevel: "warning",
    ...options,
    plugins: [packedModules(smallEngine), shortShaders, ...(options.plugins ?? [])],
  });
}
