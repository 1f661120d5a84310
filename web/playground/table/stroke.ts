import type { Vec2 } from "carom";
import { arrowKeys, byId, onClick, setAttributes, setText } from "../dom.js";
import { fixed } from "../format.js";
import { Slider } from "../slider.js";
import { clamp, wrapped } from "../vector.js";

export interface Stroke {
  speed: number;
  aim: number;
  tip: Vec2;
}

/** The tip goes this many radii from the centre. That is just inside a miscue, so that rounding never passes it. */
const tipReach = 0.499;

function describeTip([right, up]: Vec2): string {
  const words = [up > 0.05 && "follow", up < -0.05 && "draw", right > 0.05 && "right", right < -0.05 && "left"];
  const text = words.filter(Boolean).join(", ") || "centre";
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** These controls set aim, power and tip. Power runs over the speed's square root, to leave room for soft shots. */
export class StrokeControls {
  readonly #aim = new Slider("aim", (aim) => `${fixed(aim, 2)}°`, (aim) => this.set({ aim }));
  readonly #power = new Slider("power", (root) => `${fixed(root ** 2, 2)} m/s`, (root) => this.set({ speed: root ** 2 }));
  readonly #onChange: () => void;
  #stroke: Stroke = { speed: 1, aim: 0, tip: [0, 0] };

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    onClick("aim-left", () => this.turn(0.1));
    onClick("aim-right", () => this.turn(-0.1));

    const pad = byId("tip", SVGSVGElement);
    const follow = (event: PointerEvent): void => {
      if (event.type === "pointerdown") pad.setPointerCapture(event.pointerId);
      if (!pad.hasPointerCapture(event.pointerId)) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(pad.getScreenCTM()?.inverse());
      const snapped = (offset: number): number => (Math.abs(offset) < 0.04 ? 0 : offset);
      this.set({ tip: [snapped(x), snapped(-y)] });
    };
    pad.addEventListener("pointerdown", follow);
    pad.addEventListener("pointermove", follow);
    pad.addEventListener("keydown", (event) => {
      const way = arrowKeys[event.key];
      if (!way) return;
      event.preventDefault();
      this.shiftTip([way.x * 0.1, way.y * 0.1]);
    });
  }

  get stroke(): Stroke {
    return this.#stroke;
  }

  set(changes: Partial<Stroke>): void {
    const { speed, aim, tip } = { ...this.#stroke, ...changes };
    const root = clamp(Math.sqrt(speed), Number(this.#power.input.min), Number(this.#power.input.max));
    const shrink = Math.min(1, tipReach / Math.hypot(...tip));
    const [right, up] = [tip[0] * shrink, tip[1] * shrink];
    this.#stroke = { speed: root ** 2, aim: wrapped(aim), tip: [right, up] };
    this.#aim.show(this.#stroke.aim);
    this.#power.show(root);
    setAttributes(byId("tip-mark", SVGElement), { cx: right, cy: -up });
    setText("spin", describeTip([right, up]));
    this.#onChange();
  }

  turn(degrees: number): void {
    this.set({ aim: this.#stroke.aim + degrees });
  }

  /** A step is a hundredth on the slider. */
  changePower(steps: number): void {
    this.set({ speed: (Math.sqrt(this.#stroke.speed) + steps / 100) ** 2 });
  }

  shiftTip([right, up]: Vec2): void {
    this.set({ tip: [this.#stroke.tip[0] + right, this.#stroke.tip[1] + up] });
  }
}
