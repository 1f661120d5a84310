// The animation loop. It is not page/loop.ts, because pages steer this one from outside: they pause it by cancelling
// `fn.drawAnimFrame` or by swapping `fn.vendors.draw`, so each frame has to be asked for by the draw before it.

const frameMs = 1000 / 60;
/** After a longer stall the motion goes on from where it was, instead of jumping. */
const longestGapMs = 250;
/** Frame times jitter, and without this a cap of 30 on a 60 Hz screen would miss its frames. */
const jitterMs = 1.5;

export interface ClockOwner {
  /** Holds the handle of the frame that has been asked for. */
  fn: { drawAnimFrame?: number };
  moving(): boolean;
  /** Zero for no limit. */
  maxFps(): number;
  /** Draws, and must call `next` for the loop to go on. */
  onFrame(): void;
}

export class Clock {
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private onScreen = true;
  /** The loop has stopped itself, as opposed to being stopped by the page. */
  private resting = false;
  private request = 0;
  private last: number | undefined;
  private due = 0;
  private frames: number | undefined;

  constructor(
    private readonly owner: ClockOwner,
    element: Element,
    private readonly signal: AbortSignal,
  ) {
    const wake = () => this.resting && this.next();
    const observer = new IntersectionObserver((entries) => {
      for (const entry of entries) this.onScreen = entry.isIntersecting;
      wake();
    });
    observer.observe(element);
    document.addEventListener("visibilitychange", wake, { signal });
    this.reducedMotion.addEventListener("change", wake, { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.next();
    });
  }

  /** Sixtieths of a second that the step now due covers: one, for a step that the page itself asks for. */
  get step(): number {
    return this.frames ?? 1;
  }

  /** Whether a frame is on its way, as far as can be known. */
  get running(): boolean {
    return this.request !== 0;
  }

  /** Asks for the next frame, if there is anything to see in it. Never more than one is asked for. */
  next(): void {
    if (this.request) cancelAnimationFrame(this.request);
    const unseen = !this.onScreen || document.hidden || this.signal.aborted;
    this.resting = unseen || this.reducedMotion.matches || !this.owner.moving();
    // Outside a frame, this is a start or a resumption, and the time before it does not count.
    if (this.resting || this.frames === undefined) this.last = undefined;
    this.request = 0;
    if (!this.resting) this.ask();
  }

  private ask(): void {
    this.owner.fn.drawAnimFrame = this.request = requestAnimationFrame((now) => this.tick(now));
  }

  private tick(now: number): void {
    this.request = 0;
    const interval = 1000 / (this.owner.maxFps() || Infinity);
    if (this.last !== undefined && now < this.due - jitterMs) return this.ask();
    const gap = now - (this.last ?? now);
    this.due = (this.last !== undefined && now - this.due < interval ? this.due : now) + interval;
    this.last = now;
    this.frames = gap > longestGapMs + interval ? 1 : Math.max(gap, 0) / frameMs;
    try {
      this.owner.onFrame();
    } finally {
      this.frames = undefined;
    }
  }
}
