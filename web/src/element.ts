import { CaromError, invalid } from "./error.js";
import type { DomHtmlElement } from "./page/dom-types.js";
import type { MountOptions, MountScene, View } from "./view/types.js";

type SceneSource = MountScene | string;

/**
 * `<carom-scene>` runs a scene while it is in the page. The scene comes from the first of: the `scene` property, the
 * `scene` attribute (a built-in name or JSON), the `src` attribute (a URL), a child `<script type="application/json">`,
 * and the classic scene. The attributes `fit`, `paused`, `drag`, `rate` and `max-fps` are options of `mount`.
 * It fires `load` when a scene has started, and `error` if one cannot.
 */
export interface CaromSceneElement extends DomHtmlElement {
  scene: SceneSource | undefined;
  /** The view is absent until the scene has started. */
  readonly view: View | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": CaromSceneElement;
  }
}

/** The class is made in a function because a server has no `HTMLElement` to extend. */
function elementClass(): CustomElementConstructor {
  return class extends HTMLElement implements CaromSceneElement {
    static readonly observedAttributes = ["scene", "src", "fit", "paused", "drag", "rate", "max-fps"];
    readonly #root = this.attachShadow({ mode: "open" });
    #scene: SceneSource | undefined;
    #view: View | undefined;
    /** This is present while the element is live, and is aborted when a later start or leaving the page overtakes it. */
    #start: AbortController | undefined;

    constructor() {
      super();
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(":host(:not([hidden])) { display: block }");
      this.#root.adoptedStyleSheets = [sheet];
      // A scene that was set before this class was defined hides the accessor.
      if (Object.keys(this).includes("scene")) {
        this.#scene = this.scene;
        delete this.scene;
      }
    }

    get view(): View | undefined {
      return this.#view;
    }

    get scene(): SceneSource | undefined {
      return this.#scene;
    }

    set scene(scene: SceneSource | undefined) {
      this.#scene = scene;
      if (this.#start) void this.#restart();
    }

    connectedCallback(): void {
      if (!this.#start) void this.#restart();
    }

    disconnectedCallback(): void {
      // An element that is only being moved is back before this runs, and keeps its discs.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#start?.abort();
        this.#view?.destroy();
        this.#start = this.#view = undefined;
      });
    }

    attributeChangedCallback(name: string, before: string | null, now: string | null): void {
      if (!this.#start || before === now) return;
      const view = this.#view;
      if (!view || ["scene", "src", "fit"].includes(name)) return void this.#restart();
      if (name === "paused") return now === null ? view.play() : view.pause();
      if (name === "drag") view.drag = now !== null;
      try {
        if (name === "rate") view.rate = this.#number(name, 1);
        if (name === "max-fps") view.maxFps = this.#number(name, Infinity);
      } catch (error) {
        this.#report(error as Error);
      }
    }

    /** The scene that runs is replaced only once the next one has started. */
    async #restart(): Promise<void> {
      this.#start?.abort();
      const { signal } = (this.#start = new AbortController());
      try {
        // Importing the package defines the element, so the engine is left for a bundler to load only when it is used.
        const [scene, { mount }] = await Promise.all([this.#source(signal), import("./mount.js")]);
        if (signal.aborted) return;
        const view = await mount(this.#root, scene, this.#options());
        if (signal.aborted) return view.destroy();
        this.#view?.destroy();
        this.#view = view;
        this.dispatchEvent(new Event("load"));
      } catch (error) {
        if (!signal.aborted) this.#report(error as Error);
      }
    }

    async #source(signal: AbortSignal): Promise<SceneSource> {
      const given = this.#scene ?? this.getAttribute("scene");
      if (given !== null) return given;
      const src = this.getAttribute("src");
      if (src !== null) {
        const response = await fetch(src, { signal });
        if (!response.ok) throw new CaromError("invalid_input", `${src}: the server answered ${response.status}`);
        return response.text();
      }
      // The parser may not have reached the children yet.
      if (document.readyState === "loading") {
        await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true, signal }));
      }
      return this.querySelector('script[type="application/json"]')?.textContent ?? "classic";
    }

    #options(): MountOptions {
      return {
        fit: (this.getAttribute("fit") ?? undefined) as MountOptions["fit"],
        paused: this.hasAttribute("paused"),
        drag: this.hasAttribute("drag"),
        rate: this.#number("rate", 1),
        maxFps: this.#number("max-fps", Infinity),
        onError: (error) => this.#report(error),
      };
    }

    #number(attribute: string, otherwise: number): number {
      const text = this.getAttribute(attribute);
      if (Number.isNaN(Number(text))) throw invalid(attribute, "a number", text);
      return Number(text ?? otherwise);
    }

    /** Unless a listener cancels the event, the error also goes to the console. */
    #report(error: Error): void {
      const event = new ErrorEvent("error", { error, message: error.message, cancelable: true });
      if (this.dispatchEvent(event)) console.error("<carom-scene>:", error);
    }
  };
}

if (typeof customElements !== "undefined" && !customElements.get("carom-scene")) {
  customElements.define("carom-scene", elementClass());
}
