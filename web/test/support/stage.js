// The page of the view's tests: the package as globals, and animation frames that come only when a test says.
import * as carom from "../../dist/carom.js";

const realFrame = requestAnimationFrame;
const requests = new Map();
let lastRequest = 0;
let clock = 0;

Object.assign(window, carom, {
  requestAnimationFrame: (callback) => (requests.set(++lastRequest, callback), lastRequest),
  cancelAnimationFrame: (request) => requests.delete(request),
  framesAskedFor: () => requests.size,

  /** Lets the browser lay the page out and tell its observers. */
  async settle() {
    for (let i = 0; i < 2; i++) await new Promise((resolve) => realFrame(() => setTimeout(resolve)));
  },

  runFrames(count, hertz = 60) {
    for (let i = 0; i < count; i++) {
      clock += 1000 / hertz;
      const due = [...requests.values()];
      requests.clear();
      for (const callback of due) callback(clock);
    }
  },

  /** Mounts as the global `view`, and runs the first frame, which moves nothing. */
  async show(scene, options) {
    window.view = await carom.mount("#stage", scene, options);
    await window.settle();
    window.runFrames(1);
    return window.view;
  },

  /** Draws, and reads the canvas back before the browser discards a WebGL frame. */
  picture(view = window.view) {
    view.redraw();
    window.runFrames(1, Infinity);
    const { width, height } = view.canvas;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(view.canvas, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    return { data, at: (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))] };
  },
});
