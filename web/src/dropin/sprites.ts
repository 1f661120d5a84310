// The pictures of `shape.type: "image"`.
import { pack, toCss } from "./color.js";
import type { Field } from "./field.js";
import type { Particle } from "./particle.js";
import { toNumber } from "./settings.js";

/** Hex colours in an SVG, but not references such as `url(#abc)`, `href="#abc"` and `&#160;`, nor selectors. */
const hexColor = /(?<!url\(["']?|href=["']|&)#(?:[\da-f]{3}){1,2}(?![\w-]|\s*\{)/gi;
const widestRaster = 512;

/** An image; for an SVG also its rasters by width, since drawing vectors anew for each particle is slow. */
interface Sprite {
  image: HTMLImageElement;
  rasters?: Map<number, HTMLCanvasElement>;
}

export class Sprites {
  /** The image could not be loaded. */
  failed = false;
  private source: string | null = null;
  private plain: Sprite | null = null;
  /** The text of an SVG that has colours to swap. */
  private svg = "";
  private readonly tinted = new Map<number, Sprite>();

  constructor(
    private readonly field: Field,
    private readonly onLoad: () => void,
  ) {}

  /** Starts to load the config's image, unless that has been done. */
  load(): void {
    const source = String(this.field.live.particles.shape.image.src ?? "");
    if (source === this.source) return;
    this.source = source;
    this.failed = false;
    this.plain = null;
    this.svg = "";
    this.tinted.clear();
    if (!/svg$|\.svg[?#]|^data:image\/svg/i.test(source)) {
      this.plain = this.open(source, false);
      return;
    }
    // An SVG that may not be read, such as another site's, can still be shown in its own colours.
    void fetch(source)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "")
      .then((text) => {
        if (source !== this.source) return;
        if (text.search(hexColor) >= 0) this.svg = text;
        else this.plain = this.open(source, true);
        this.onLoad();
      });
  }

  private open(url: string, vector: boolean): Sprite {
    const { source } = this;
    const image = new Image();
    image.onload = this.onLoad;
    image.onerror = () => {
      if (source !== this.source) return;
      this.failed = true;
      this.field.warn(`could not load shape.image.src ${JSON.stringify(source)}; drawing circles.`);
      this.onLoad();
    };
    image.src = url;
    return { image, rasters: vector ? new Map() : undefined };
  }

  /** The picture for a particle's colour, which starts to load if it is new. */
  spriteFor(particle: Particle): Sprite | null {
    if (!this.svg) return this.plain;
    const color = pack(particle.color.rgb);
    let sprite = this.tinted.get(color);
    if (!sprite) {
      if (this.tinted.size > 2 * this.field.live.particles.array.length + 16) this.tinted.clear();
      const text = this.svg.replace(hexColor, toCss(color));
      sprite = this.open(`data:image/svg+xml,${encodeURIComponent(text)}`, true);
      this.tinted.set(color, sprite);
    }
    return sprite;
  }

  draw(context: CanvasRenderingContext2D, particle: Particle): void {
    const sprite = this.spriteFor(particle);
    if (!sprite?.image.complete) return;
    const given = this.field.live.particles.shape.image;
    const tallness = toNumber(given.height, 0) / toNumber(given.width, 0);
    const aspect = tallness > 0 && tallness < Infinity ? tallness : 1;
    const { x, y, shownRadius: radius } = particle;
    context.globalAlpha = this.svg ? Math.min(particle.birthOpacity * (particle.color.rgb.a ?? 1), 1) : 1;
    context.drawImage(rasterOf(sprite, 2 * radius, aspect), x - radius, y - radius, 2 * radius, 2 * radius * aspect);
  }
}

function rasterOf({ image, rasters }: Sprite, shownWidth: number, aspect: number): CanvasImageSource {
  const width = 2 ** Math.ceil(Math.log2(Math.max(shownWidth, 4)));
  if (!rasters || width * Math.max(aspect, 1) > widestRaster) return image;
  let raster = rasters.get(width);
  if (!raster) {
    raster = document.createElement("canvas");
    raster.width = width;
    raster.height = Math.ceil(width * aspect);
    raster.getContext("2d")!.drawImage(image, 0, 0, raster.width, raster.height);
    rasters.set(width, raster);
  }
  return raster;
}
