/** After a stall of more seconds than this, the motion goes on from where it was, instead of jumping. */
const longestFrame = 0.1;
/** Frame times jitter by this many milliseconds. Without it, a cap of 30 on a 60 Hz screen would miss its frames. */
const jitter = 1.5;

/**
 * Calls `onFrame` with the seconds since the last frame, while the element is on screen in a visible tab.
 * It asks for no frames while paused, unseen or at rest. A frame that only redraws, or the first after a rest, gets 0.
 */
export class FrameLoop {
  /** The most frames per second. */
  maxFps = Infinity;
  readonly #onFrame: (seconds: number) => void;
  readonly #life = new AbortController();
  readonly #observer: IntersectionObserver;
  readonly #reducedMotion: MediaQueryList | undefined;
  /** Until `play` or `pause` is called, the reduced-motion setting decides. */
  #wanted: boolean | undefined;
  #onScreen = false;
  #stale = true;
  #resting = false;
  #request = 0;
  #last: number | undefined;
  #due = 0;

  constructor(element: Element, onFrame: (seconds: number) => void, honourReducedMotion = true) {
    this.#onFrame = onFrame;
    const { signal } = this.#life;
    const schedule = (): void => this.#schedule();
    document.addEventListener("visibilitychange", schedule, { signal });
    if (honourReducedMotion) this.#reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.#reducedMotion?.addEventListener("change", schedule, { signal });
    this.#observer = new IntersectionObserver((entries) => {
      for (const entry of entries) this.#onScreen = entry.isIntersecting;
      schedule();
    });
    this.#observer.observe(element);
  }

  get paused(): boolean {
    return !(this.#wanted ?? !this.#reducedMotion?.matches);
  }

  play(): void {
    this.#wanted = true;
    this.#resting = false;
    this.#schedule();
  }

  pause(): void {
    this.#wanted = false;
    this.#schedule();
  }

  /** Stops asking for frames until `wake`, `redraw` or `play`. The loop does not count as paused. */
  rest(): void {
    this.#resting = true;
    this.#schedule();
  }

  /** Ends a rest. */
  wake(): void {
    if (this.#resting) this.redraw();
  }

  /** Asks for one frame, even while paused, and ends a rest. */
  redraw(): void {
    this.#resting = false;
    this.#stale = true;
    this.#schedule();
  }

  destroy(): void {
    this.#life.abort();
    this.#observer.disconnect();
    this.#schedule();
  }

  #schedule(): void {
    const seen = this.#onScreen && !document.hidden && !this.#life.signal.aborted;
    const running = !this.paused && !this.#resting;
    if (!seen || !running) this.#last = undefined;
    if (seen && (this.#stale || running)) {
      this.#request ||= requestAnimationFrame((now) => this.#tick(now));
    } else {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
    }
  }

  #tick(now: number): void {
    this.#request = 0;
    if (this.#last !== undefined && now < this.#due - jitter) return this.#schedule();
    const interval = 1000 / this.maxFps;
    const seconds = Math.min((now - (this.#last ?? now)) / 1000, longestFrame + 1 / this.maxFps);
    // Keeping to the beat gives the cap's rate on average even where it does not divide the screen's.
    this.#due = (this.#last !== undefined && now - this.#due < interval ? this.#due : now) + interval;
    this.#last = now;
    this.#stale = false;
    this.#schedule();
    this.#onFrame(seconds);
  }
}
