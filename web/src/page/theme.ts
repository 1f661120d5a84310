/** Matches the colours whose value depends on the page's styles. */
const themedColor = /var\(|currentcolor|light-dark\(/i;

/**
 * Tells when a colour such as `var(--brand)` changes, whatever the cause: a class, a media query or a new style sheet.
 * Each colour is given to a hidden element, whose transition then fires an event.
 */
export class ThemeWatcher {
  readonly #probes = new Map<string, HTMLElement>();
  readonly #beside: Element;
  readonly #onChange: () => void;

  constructor(beside: Element, onChange: () => void) {
    this.#beside = beside;
    this.#onChange = onChange;
  }

  /** Returns whether the colour can change. */
  watch(color: string): boolean {
    if (this.#probes.has(color) || !themedColor.test(color)) return this.#probes.has(color);
    const probe = document.createElement("span");
    probe.style.cssText = "position:absolute;visibility:hidden;transition:color 1ms!important";
    probe.style.color = color;
    probe.ontransitionend = (event) => {
      event.stopPropagation();
      this.#onChange();
    };
    this.#beside.after(probe);
    // Reading its style gives the transition a value to start from.
    void getComputedStyle(probe).color;
    this.#probes.set(color, probe);
    return true;
  }

  destroy(): void {
    for (const probe of this.#probes.values()) probe.remove();
    this.#probes.clear();
  }
}
