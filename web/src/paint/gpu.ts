let found: boolean | undefined;

/** Whether WebGL2 runs on a real GPU. Emulated, it is far slower than drawing in software ourselves. */
export function hasGpu(): boolean {
  if (found === undefined) {
    const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    // That flag lets some emulations through, so the driver's name is checked too.
    const name = gl?.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    found =
      !!gl &&
      !/swiftshader|llvmpipe|softpipe|software|basic render/i.test(String(gl.getParameter(name ?? gl.RENDERER)));
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return found;
}
