import { CaromError, type ErrorKind } from "../error.js";

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: { value: number };
}

/** What a call gave back: its return value, and any text, numbers or bytes that it replied with. */
export interface Reply {
  value: number;
  text: string;
  numbers: Float64Array<ArrayBuffer>;
  bytes?: Uint8Array<ArrayBuffer>;
}

/** In the order of `carom::ErrorKind`. */
const errorKinds: readonly ErrorKind[] = ["invalid_input", "overlap", "stuck", "system"];
/** Bytes. Memory never shrinks, so an instance that has grown past this gets no new worlds once one is freed. */
const largeMemory = 256 * 2 ** 20;
const noNumbers = new Float64Array();
const encoder = new TextEncoder();

/** An instance of the WebAssembly module, and the other side of bindings/wasm/host.hpp. Worlds share one. */
export class Engine {
  #exports!: Exports & Record<string, (...values: number[]) => number>;
  #argument: Uint8Array = new Uint8Array();
  #reply: Reply = { value: 0, text: "", numbers: noNumbers };
  #failure: CaromError | undefined;
  #stackTop = 0;
  readonly #onRetire: () => void;
  protected retired = false;

  /** `onRetire` is called once the instance should get no more worlds. Await `start` before any call. */
  constructor(onRetire: () => void) {
    this.#onRetire = onRetire;
  }

  /** Calls an export. Throws what it refuses; an error of kind `"system"` means that it was cut short. */
  call(name: string, values: readonly number[] = [], argument?: string | ArrayBufferView): Reply {
    const reply = (this.#reply = { value: 0, text: "", numbers: noNumbers });
    if (typeof argument === "string") this.#pass(argument);
    else if (argument) this.#argument = new Uint8Array(argument.buffer, argument.byteOffset, argument.byteLength);
    try {
      reply.value = this.#exports[name](...values);
    } catch (error) {
      // The C++ frames did not unwind, so their stack is taken back here, and their heap goes with the instance.
      this.#exports.__stack_pointer.value = this.#stackTop;
      this.#retire();
      if (error instanceof CaromError) throw error;
      const cause = error instanceof RangeError ? "out of memory" : "the engine failed";
      throw new CaromError("system", `${cause}: ${String(error)}`);
    }
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
    return reply;
  }

  /** Valid until the next call. */
  bytes(address: number, size: number): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.#exports.memory.buffer, address, size);
  }

  destroy(session: number): void {
    this.call("destroy", [session]);
    if (this.#exports.memory.buffer.byteLength > largeMemory) this.#retire();
  }

  #pass(text: string): void {
    this.#argument = encoder.encode(text);
  }

  /** The worlds that live here go on, and the memory is collected after the last of them. */
  #retire(): void {
    if (!this.retired) this.#onRetire();
    this.retired = true;
  }

  async start(module: WebAssembly.Module): Promise<this> {
    const text = (address: number, size: number): string => new TextDecoder().decode(this.bytes(address, size));
    const host = {
      argumentSize: () => this.#argument.length,
      copyArgument: (address: number) => {
        this.bytes(address, this.#argument.length).set(this.#argument);
        this.#argument = new Uint8Array();
      },
      replyText: (address: number, size: number) => {
        this.#reply.text = text(address, size);
      },
      replyBytes: (address: number, size: number) => {
        this.#reply.bytes = new Uint8Array(this.bytes(address, size));
      },
      replyNumbers: (address: number, count: number) => {
        this.#reply.numbers = new Float64Array(this.#exports.memory.buffer, address, count).slice();
      },
      fail: (kind: number, address: number, size: number) => {
        this.#failure = new CaromError(errorKinds[kind], text(address, size));
      },
      outOfMemory: () => {
        throw new CaromError("system", "out of memory: WebAssembly has at most 2 GiB for all worlds together");
      },
      readNumber: (address: number, size: number) => Number(text(address, size)),
      spellNumber: (number: number) => this.#pass(Object.is(number, -0) ? "-0.0" : JSON.stringify(number)),
      spellText: (address: number, size: number) => this.#pass(JSON.stringify(text(address, size))),
      now: () => performance.now(),
    };
    const instance = await WebAssembly.instantiate(module, { host });
    this.#exports = instance.exports as never;
    this.#stackTop = this.#exports.__stack_pointer.value;
    this.call("_initialize");
    this.call("start");
    return this;
  }
}
