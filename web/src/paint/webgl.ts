// Shapes come packed, in canvas pixels with y down: floats, then four bytes of sRGB with straight alpha.

/** x, y, radius, colour. */
export const discBytes = 16;
/** x0, y0, x1, y1, width, colour. */
export const lineBytes = 24;

// Each shape is one quad, a pixel larger than itself. `local` is the place in it, and `extent` its half size.
const vertexShader = `#version 300 es
layout(location=0) in vec4 shape;
layout(location=1) in float size;
layout(location=2) in vec4 color;
uniform vec2 canvas;
uniform bool disc;
out vec2 local;
flat out vec2 extent;
flat out vec4 paint;
void main() {
  vec2 span = disc ? vec2(0) : shape.zw - shape.xy;
  float len = length(span);
  vec2 along = len > 0. ? span / len : vec2(1, 0);
  extent = disc ? vec2(size) : vec2(len, size) / 2.;
  local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.) * (extent + 1.);
  vec2 at = shape.xy + span / 2. + along * local.x + vec2(-along.y, along.x) * local.y;
  gl_Position = vec4((at / canvas * 2. - 1.) * vec2(1, -1), 0, 1);
  paint = vec4(color.rgb, 1) * color.a;
}`;

// A disc narrower than a pixel is drawn a pixel wide and fainter, so that it keeps its ink.
const fragmentShader = `#version 300 es
precision highp float;
uniform bool disc;
in vec2 local;
flat in vec2 extent;
flat in vec4 paint;
out vec4 pixel;
void main() {
  vec2 box = clamp(extent + .5 - abs(local), vec2(0), min(2. * extent, 1.));
  float radius = max(extent.x, .5), faint = extent.x / radius;
  pixel = paint * (disc ? clamp(radius + .5 - length(local), 0., 1.) * faint * faint : box.x * box.y);
}`;

/** Draws antialiased discs and lines with WebGL2, in the order given. While the context is lost it draws nothing. */
export class WebGlPainter {
  readonly #gl: WebGL2RenderingContext;
  readonly #life = new AbortController();
  #canvasUniform: WebGLUniformLocation | null = null;
  #discUniform: WebGLUniformLocation | null = null;

  /** Gives nothing, and leaves the canvas free for 2D, if there is no WebGL2. Draw again in `onRestored`. */
  static create(canvas: HTMLCanvasElement, onRestored: () => void): WebGlPainter | undefined {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "low-power" });
    return gl ? new WebGlPainter(gl, onRestored) : undefined;
  }

  private constructor(gl: WebGL2RenderingContext, onRestored: () => void) {
    this.#gl = gl;
    const { signal } = this.#life;
    const restore = (): void => {
      this.#prepare();
      onRestored();
    };
    // The browser restores only a context whose loss was handled.
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    gl.canvas.addEventListener("webglcontextrestored", restore, { signal });
    this.#prepare();
  }

  /** Starts a frame. The colour's parts run from 0 to 255; the default is transparent. */
  clear([red, green, blue, alpha]: Iterable<number> = [0, 0, 0, 0]): void {
    const gl = this.#gl;
    const scale = alpha / 255 / 255;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(this.#canvasUniform, gl.canvas.width, gl.canvas.height);
    gl.clearColor(red * scale, green * scale, blue * scale, alpha / 255);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  discs(packed: ArrayBufferView): void {
    this.#draw(packed, discBytes);
  }

  lines(packed: ArrayBufferView): void {
    this.#draw(packed, lineBytes);
  }

  /** Gives the context back at once: a page may hold only a few. */
  destroy(): void {
    this.#life.abort();
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #draw(packed: ArrayBufferView, stride: number): void {
    if (!packed.byteLength) return;
    const gl = this.#gl;
    const disc = stride === discBytes;
    gl.bufferData(gl.ARRAY_BUFFER, packed, gl.STREAM_DRAW);
    gl.uniform1i(this.#discUniform, +disc);
    gl.vertexAttribPointer(0, disc ? 2 : 4, gl.FLOAT, false, stride, 0);
    gl.vertexAttribPointer(1, 1, gl.FLOAT, false, stride, stride - 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, stride, stride - 4);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, packed.byteLength / stride);
  }

  #prepare(): void {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertexShader],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ] as const) {
      const shader = gl.createShader(type);
      if (!shader) return;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#canvasUniform = gl.getUniformLocation(program, "canvas");
    this.#discUniform = gl.getUniformLocation(program, "disc");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const attribute of [0, 1, 2]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }
}
