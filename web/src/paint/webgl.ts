import { type DiscStyle, discWords, type Figure, lineWords } from "./records.js";
import { discsPerRow, fragmentShader, vertexShader } from "./shaders.js";

// The numbers are WebGL's constants, which weigh less in the download than their names.
const enum Gl {
  one = 1,
  triangleStrip = 5,
  oneMinusSourceAlpha = 0x303,
  blend = 0xbe2,
  texture2d = 0xde1,
  unsignedInt = 0x1405,
  nearest = 0x2600,
  magFilter = 0x2800,
  minFilter = 0x2801,
  colorBuffer = 0x4000,
  arrayBuffer = 0x8892,
  streamDraw = 0x88e0,
  fragmentShader = 0x8b30,
  vertexShader = 0x8b31,
  rgba32ui = 0x8d70,
  rgbaInteger = 0x8d99,
}

const enum Mode {
  lines,
  links,
  discs,
}

/** Gives the shaders' `place` and the first three parts of their `form`. */
function describe(figure: Figure | undefined): [place: number[], form: number[]] {
  if (!figure)
    return [
      [0, 0, 1, 0],
      [0, 1, 0],
    ];
  const { points, corners, notch } = figure;
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const [dx, dy] = [points[0][0] - x, points[0][1] - y];
  const normal = Math.atan2(1 - notch * Math.cos(Math.PI / corners), notch * Math.sin(Math.PI / corners));
  return [
    [x, y, Math.hypot(dx, dy), Math.atan2(dy, dx)],
    [corners, Math.cos(normal), Math.sin(normal)],
  ];
}

/** Draws antialiased discs and lines with WebGL2, in the order given. Links and figures refer to uploaded discs. */
export class WebGlPainter {
  readonly canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  /** The uniforms `frame`, `place`, `form` and `ink`. They are absent until the context has been prepared. */
  #uniforms: (WebGLUniformLocation | null)[] | undefined;
  #size: number[] = [];
  #textureRows = 0;
  #discCount = 0;
  /** Names every disc in turn, each with an angle of 0. */
  #allDiscs = new Uint32Array();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.canvas = gl.canvas as HTMLCanvasElement;
    this.canvas.addEventListener("webglcontextlost", (event) => {
      this.#uniforms = undefined;
      // The browser restores only a context whose loss was handled.
      if (this.#size.length) event.preventDefault();
    });
  }

  /** Starts a transparent frame in the canvas's top left corner. Returns false if the context is lost or too small. */
  begin(width: number, height: number): boolean {
    const gl = this.#gl;
    const { canvas } = this;
    if (gl.isContextLost()) return false;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    if (gl.drawingBufferWidth < canvas.width || gl.drawingBufferHeight < canvas.height) return false;
    this.#uniforms ??= this.#prepare();
    this.#size = [width, height];
    gl.viewport(0, canvas.height - height, width, height);
    gl.clear(Gl.colorBuffer);
    return true;
  }

  /** Sends the frame's packed discs to the GPU. */
  upload({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const gl = this.#gl;
    const words = new Uint32Array(buffer, byteOffset, byteLength / 4);
    const count = (this.#discCount = words.length / discWords);
    const rows = Math.floor(count / discsPerRow);
    if (rows >= this.#textureRows) {
      this.#textureRows = rows + 1;
      gl.texImage2D(Gl.texture2d, 0, Gl.rgba32ui, discsPerRow, rows + 1, 0, Gl.rgbaInteger, Gl.unsignedInt, null);
    }
    for (const [top, width, height] of [
      [0, discsPerRow, rows],
      [rows, count % discsPerRow, 1],
    ]) {
      const from = top * discsPerRow * discWords;
      gl.texSubImage2D(Gl.texture2d, 0, 0, top, width, height, Gl.rgbaInteger, Gl.unsignedInt, words, from);
    }
  }

  /**
   * Draws the uploaded discs, or those `chosen`, which holds an integer index and a float angle for each.
   * `scale` multiplies the outline's width.
   */
  discs(
    { figure, coats = 1, outlineWidth = 0, outlineColor }: DiscStyle = {},
    scale = 1,
    chosen?: ArrayBufferView,
  ): void {
    const length = 2 * this.#discCount;
    if (this.#allDiscs.length < length)
      this.#allDiscs = new Uint32Array(2 * length).map((_, at) => (at % 2 ? 0 : at / 2));
    const [place, form] = describe(figure);
    this.#draw(chosen ?? this.#allDiscs.subarray(0, length), Mode.discs, outlineWidth * scale, outlineColor, place, [
      ...form,
      coats,
    ]);
  }

  /** Joins pairs of uploaded discs by lines that fade away at `distance`. Without a colour they blend their discs'. */
  links(pairs: Uint32Array, distance: number, width: number, opacity: number, color?: number): void {
    this.#draw(pairs, Mode.links, width, color, [distance, opacity, +(color === undefined), 0]);
  }

  lines(packed: ArrayBufferView): void {
    this.#draw(packed, Mode.lines);
  }

  /** Gives the context back at once. */
  destroy(): void {
    this.#size = [];
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #draw(records: ArrayBufferView, mode: Mode, width = 0, color = 0, place?: number[], form?: number[]): void {
    if (!records.byteLength) return;
    const gl = this.#gl;
    const stride = mode === Mode.lines ? 4 * lineWords : 8;
    const ink = [0, 8, 16, 24].map((shift) => ((color >> shift) & 255) / 255);
    [[...this.#size, mode, width], place, form, ink].forEach(
      (value, at) => value && gl.uniform4fv(this.#uniforms![at], value),
    );
    gl.bufferData(Gl.arrayBuffer, records, Gl.streamDraw);
    for (const attribute of [0, 1, 2])
      gl.vertexAttribIPointer(attribute, 2, Gl.unsignedInt, stride, (8 * attribute) % stride);
    gl.drawArraysInstanced(Gl.triangleStrip, 0, 4, records.byteLength / stride);
  }

  #prepare(): (WebGLUniformLocation | null)[] {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [type, source] of [
      [Gl.vertexShader, vertexShader],
      [Gl.fragmentShader, fragmentShader],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(Gl.arrayBuffer, gl.createBuffer());
    for (const attribute of [0, 1, 2]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.bindTexture(Gl.texture2d, gl.createTexture());
    for (const filter of [Gl.minFilter, Gl.magFilter]) gl.texParameteri(Gl.texture2d, filter, Gl.nearest);
    this.#textureRows = 0;
    gl.enable(Gl.blend);
    gl.blendFunc(Gl.one, Gl.oneMinusSourceAlpha);
    return ["frame", "place", "form", "ink"].map((name) => gl.getUniformLocation(program, name));
  }
}
