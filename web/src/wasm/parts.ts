// The engine travels in two parts. Each function is in one of them, and the other has a stub in its place, which traps.
// The layout of a module is that of https://webassembly.github.io/spec/core/binary/modules.html.

type Bytes = Uint8Array<ArrayBuffer>;

/** A module, cut open at its code section. Each of the `functions` begins with its size. */
interface Layout {
  before: Bytes;
  functions: Bytes[];
  after: Bytes;
}

const headerSize = 8;
const codeSection = 10;
/** Size 3: no locals, `unreachable`, `end`. */
const stub = Uint8Array.of(3, 0, 0, 11);

function dissect(module: Bytes): Layout {
  let at = headerSize;
  function readLeb128(): number {
    const byte = module[at++];
    return byte < 128 ? byte : byte - 128 + 128 * readLeb128();
  }
  /** Gives a size and the bytes that it counts. */
  function readSized(): Bytes {
    const start = at;
    const size = readLeb128();
    return module.subarray(start, (at += size));
  }
  while (module[at++] !== codeSection) readSized();
  const before = module.subarray(0, at);
  readLeb128();
  return { before, functions: Array.from({ length: readLeb128() }, readSized), after: module.subarray(at) };
}

function leb128(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...leb128(value >> 7)];
}

function sizeOf(pieces: ArrayLike<number>[]): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

export function concatenate(pieces: ArrayLike<number>[]): Bytes {
  const bytes = new Uint8Array(sizeOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

function assemble({ before, functions, after }: Layout): Bytes {
  const code = [leb128(functions.length), ...functions];
  return concatenate([before, leb128(sizeOf(code)), ...code, after]);
}

/** The opening can run, and has the data and the functions that are `early`, by index. The rest has only the others. */
export function split(module: Bytes, early: (index: number) => boolean): { opening: Bytes; rest: Bytes } {
  const { before, functions, after } = dissect(module);
  const only = (wanted: boolean): Bytes[] => functions.map((each, index) => (early(index) === wanted ? each : stub));
  const emptyHead = Uint8Array.of(...before.subarray(0, headerSize), codeSection);
  return {
    opening: assemble({ before, functions: only(true), after }),
    rest: assemble({ before: emptyHead, functions: only(false), after: new Uint8Array() }),
  };
}

/** Gives back the module that was split, byte for byte. */
export function join(opening: Bytes, rest: Bytes): Bytes {
  const layout = dissect(opening);
  const late = dissect(rest).functions;
  const isStub = (code: Bytes): boolean => code[0] === stub[0] && code[2] === stub[2];
  return assemble({ ...layout, functions: layout.functions.map((code, index) => (isStub(code) ? late[index] : code)) });
}
