/** Tells when elements may have moved, changed size, come or gone. It may also tell when nothing has. */
export class LayoutWatcher {
  readonly #life = new AbortController();
  readonly #sizes: ResizeObserver;
  readonly #mutations: MutationObserver;
  #watched = new Set<Element>();

  /** Changes to the attributes of the elements that `isOurs` accepts do not count, since we make those ourselves. */
  constructor(root: Node, isOurs: (node: Node) => boolean, onChange: () => void) {
    const options = { signal: this.#life.signal, capture: true, passive: true };
    this.#sizes = new ResizeObserver(onChange);
    this.#mutations = new MutationObserver((records) => {
      if (records.some(({ type, target }) => type !== "attributes" || !isOurs(target))) onChange();
    });
    this.#mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    for (const type of ["scroll", "transitionstart", "transitionend", "animationstart", "focusin", "focusout"]) {
      root.addEventListener(type, onChange, options);
    }
    addEventListener("resize", onChange, options);
    document.fonts.addEventListener("loadingdone", onChange, options);
  }

  /** Follows the sizes of these elements, in place of those given before. */
  watch(elements: Iterable<Element>): void {
    const next = new Set(elements);
    for (const element of this.#watched) if (!next.has(element)) this.#sizes.unobserve(element);
    for (const element of next) if (!this.#watched.has(element)) this.#sizes.observe(element);
    this.#watched = next;
  }

  destroy(): void {
    this.#life.abort();
    this.#sizes.disconnect();
    this.#mutations.disconnect();
  }
}
