/** Seconds. After a longer stall the motion goes on from where it was, instead of jumping. */
const longestFrame = 0.1;
/** Milliseconds. Frame times jitter, and without this a cap of 30 on a 60 Hz screen would miss its frames. */
const jitter = 1.5;

/**
 * Calls `onFrame` with the seconds since the last frame, while the element is on screen in a visible tab.
 * It asks for no frames while paused or unseen. A frame that only redraws, or the first after a rest, gets 0.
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
    this.#schedule();
  }

  pause(): void {
    this.#wanted = false;
    this.#schedule();
  }

  /** Asks for one frame, even while paused. */
  redraw(): void {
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
    if (!seen || this.paused) this.#last = undefined;
    if (seen && (this.#stale || !this.paused)) {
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
