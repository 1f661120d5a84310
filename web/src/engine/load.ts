// Starts the engine from its two parts, once for all worlds.
import packedOpening from "packed:opening";
import { CaromError } from "../error.js";
import { inflate } from "../wasm/inflate.js";
import { join } from "../wasm/parts.js";
import { explainRefusal } from "../wasm/refusal.js";
import { Engine, type Reply } from "./engine.js";

let openingBytes: ReturnType<typeof inflate> | undefined;
let restHasArrived = false;
let wholeModule: Promise<WebAssembly.Module> | undefined;
let whole: Promise<Engine> | undefined;
let openingModule: Promise<WebAssembly.Module> | undefined;

/** A call that needs the rest traps, perhaps halfway through an allocation, so none may follow it. */
class Opening extends Engine {
  override call(...given: Parameters<Engine["call"]>): Reply {
    if (this.retired) throw new CaromError("system", "the rest of the engine has not arrived");
    return super.call(...given);
  }

  /** The instance is soon dropped with all that it holds. */
  override destroy(): void {}
}

function unpackOpening(): ReturnType<typeof inflate> {
  return (openingBytes ??= inflate(packedOpening));
}

export function explainLoss(error: unknown): never {
  throw new CaromError("system", `a part of the engine did not load (${String(error)})`);
}

async function unpackRest(): ReturnType<typeof inflate> {
  const rest = await import("./rest.js").catch(explainLoss);
  restHasArrived = true;
  return inflate(rest.default);
}

async function compileWhole(): Promise<WebAssembly.Module> {
  try {
    const [rest, first] = await Promise.all([unpackRest(), unpackOpening()]);
    return await WebAssembly.compile(join(first, rest));
  } catch (error) {
    wholeModule = whole = undefined;
    throw error instanceof CaromError ? error : new CaromError("system", explainRefusal(error));
  } finally {
    openingBytes = openingModule = undefined;
  }
}

/** Gives the whole engine. After a failure, the next call tries again. */
export function loadEngine(): Promise<Engine> {
  wholeModule ??= compileWhole();
  return (whole ??= wholeModule.then((module) => new Engine(() => (whole = undefined)).start(module)));
}

/**
 * Gives an instance of the engine's first part, which can place and draw common scenes, unless the rest has arrived.
 * Each is a new one, so that a scene which traps spoils no other.
 */
export async function loadOpening(): Promise<Engine | undefined> {
  const bytes = restHasArrived ? undefined : await unpackOpening();
  if (!bytes || restHasArrived) return undefined;
  return new Opening(() => {}).start(await (openingModule ??= WebAssembly.compile(bytes)));
}
