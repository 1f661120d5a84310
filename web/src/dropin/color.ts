import { isTree } from "./config.js";

/** Channels from 0 to 255; `a` from 0 to 1, and absent when opaque. */
export interface Rgb {
  r: number;
  g: number;
  b: number;
  a?: number;
}

export const white: Rgb = { r: 255, g: 255, b: 255 };

/** Three or six hex digits, with or without `#`. */
export function hexToRgb(text: string): Rgb | null {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/i.exec(text)?.[1];
  if (!digits) return null;
  const value = parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  return { r: value >> 16, g: (value >> 8) & 255, b: value & 255 };
}

/** As the bytes of a pixel: red lowest. The alpha byte is left zero. */
export function pack({ r, g, b }: Rgb): number {
  return byte(r) | (byte(g) << 8) | (byte(b) << 16);
}

function byte(channel: number): number {
  return channel >= 255 ? 255 : channel > 0 ? channel | 0 : 0;
}

export function toCss(packed: number, alpha = 1): string {
  return `rgba(${packed & 255},${(packed >> 8) & 255},${(packed >> 16) & 255},${alpha})`;
}

/** One of the entries of an array, or the value itself. */
export function pick<T>(choices: T | T[]): T {
  return Array.isArray(choices) ? choices[Math.floor(Math.random() * choices.length)] : choices;
}

/** The browser reads it as a style of `element`, so that `currentColor` and `var()` mean what they do there. */
function cssToRgb(text: string, element: HTMLElement): Rgb | null {
  if (!CSS.supports("color", text)) return null;
  element.style.color = text;
  const computed = getComputedStyle(element).color || text;
  element.style.color = "";
  const channels = /^rgba?\(([\d., ]+)\)$/.exec(computed)?.[1].split(",");
  if (channels && channels.length > 2) {
    const [r, g, b, a] = channels.map(Number);
    return a < 1 ? { r, g, b, a } : { r, g, b };
  }
  // Colours of other spaces, such as oklch(), keep their form until they are painted.
  const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
  probe.fillStyle = computed;
  probe.fillRect(0, 0, 1, 1);
  const [r, g, b, a] = probe.getImageData(0, 0, 1, 1).data;
  return a < 255 ? { r, g, b, a: a / 255 } : { r, g, b };
}

function objectToCss(color: Record<string, unknown>): string {
  const [r, g, b, h, s, l, a] = [..."rgbhsla"].map((key) => parseFloat(color[key] as string));
  const alpha = a >= 0 ? a : 1;
  return "h" in color ? `hsla(${h},${s}%,${l}%,${alpha})` : `rgba(${r},${g},${b},${alpha})`;
}

/** Reads the colours of a config, and remembers them until cleared. */
export class Palette {
  private readonly known = new Map<string, Rgb>();

  constructor(
    private readonly element: HTMLElement,
    private readonly warn: (message: string) => void,
  ) {}

  /** A fresh object, which the page may change. An array gives one of its entries. */
  read(value: unknown): Rgb {
    const choice = pick(value);
    if (isTree(choice) && "value" in choice) return this.read(choice.value);
    const text = isTree(choice) ? objectToCss(choice) : String(choice).trim();
    if (text === "random") {
      const [r, g, b] = [0, 0, 0].map(() => Math.floor(Math.random() * 256));
      return { r, g, b };
    }
    let rgb = hexToRgb(text) ?? this.known.get(text);
    if (!rgb) {
      rgb = cssToRgb(text, this.element) ?? white;
      if (rgb === white) this.warn(`${JSON.stringify(choice)} is not a colour; using white.`);
      if (this.known.size > 1000) this.clear();
      this.known.set(text, rgb);
    }
    return { ...rgb };
  }

  clear(): void {
    this.known.clear();
  }
}
