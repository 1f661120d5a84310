/** The channels run from 0 to 255. `a` runs from 0 to 1, and is absent when the colour is opaque. */
export interface Rgb {
  r: number;
  g: number;
  b: number;
  a?: number;
}

export const white: Rgb = { r: 255, g: 255, b: 255 };

function byte(channel: number): number {
  return channel >= 255 ? 255 : channel > 0 ? channel | 0 : 0;
}

/** Gives the colour as the bytes of a pixel, with red lowest. `opacity` multiplies the colour's own alpha. */
export function pack({ r, g, b, a = 1 }: Rgb, opacity: number): number {
  return byte(r) | (byte(g) << 8) | (byte(b) << 16) | (byte(255 * a * opacity + 0.5) << 24);
}

/** Gives a packed colour as CSS, without its alpha. */
export function toCss(packed: number, alpha = 1): string {
  return `rgba(${packed & 255},${(packed >> 8) & 255},${(packed >> 16) & 255},${alpha})`;
}

/** The browser reads `text` as a style of `element`, so that `currentColor` and `var()` mean what they do there. */
export function readCssColor(text: string, element: HTMLElement): Rgb | null {
  // Every property takes these words, and they name no colour.
  if (!CSS.supports("color", text) || /^(inherit|initial|unset|revert)/i.test(text)) return null;
  const { style } = element;
  const { cssText } = style;
  // A transition in the page's styles would make the element answer with its previous colour.
  style.cssText += ";transition:none!important";
  style.color = text;
  const computed = getComputedStyle(element).color || text;
  style.cssText = cssText;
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
