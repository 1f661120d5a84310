/** Browsers refuse larger canvases. */
const longestSide = 16384;

/** Gives the canvas pixels per CSS pixel that make the picture as sharp as the screen allows. */
export function sharpRatio({ offsetWidth, offsetHeight }: HTMLCanvasElement): number {
  return Math.max(Math.min(devicePixelRatio, longestSide / Math.max(offsetWidth, offsetHeight)), 1);
}

/** Calls `onChange` when the canvas's size or the pixel ratio may have changed. */
export function watchSize(canvas: HTMLCanvasElement, signal: AbortSignal, onChange: () => void): void {
  const observer = new ResizeObserver(onChange);
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", onChange, { signal });
  const watchRatio = () => {
    const changed = () => (onChange(), watchRatio());
    matchMedia(`(resolution:${devicePixelRatio}dppx)`).addEventListener("change", changed, { signal, once: true });
  };
  watchRatio();
}
