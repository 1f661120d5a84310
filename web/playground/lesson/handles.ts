// A pointer or the keys move the balls and the tips of their arrows by these handles.
import { arrowKeys, byId, setAttributes } from "../dom.js";
import { fixed } from "../format.js";
import { clamp, direction, length, minus, plus, times, turned, wrapped, type Vector } from "../vector.js";
import { arrowSpan, type Diagram } from "./diagram.js";
import type { Pen } from "./pen.js";
import { centreOf, names, radiusOf, topSpeed, velocityOf, type Name, type Setup } from "./setup.js";

export interface SetupEditor {
  /** Gives the setup as it is now. */
  get(): Setup;
  set(setup: Setup): void;
  /** While a pointer holds something, the picture must not zoom under it. */
  hold(held: boolean): void;
}

/** A finger needs this many pixels of a ball to show around a ring. */
const fingerRoom = 14;

const handle = (kind: "ball" | "tip", name: Name): SVGCircleElement => byId(`${kind}-${name}`, SVGCircleElement);

const withLine = (setup: Setup, line: number): Setup => ({ ...setup, line: wrapped(Math.round(line)) });

function withVelocity(setup: Setup, name: Name, velocity: Vector): Setup {
  const speed = clamp(Math.round(10 * length(velocity)) / 10, 0, topSpeed);
  const heading = speed > 0 ? Math.round(direction(velocity)) : setup[name].heading;
  return { ...setup, [name]: { ...setup[name], speed, heading } };
}

/** `edit` is given the setup at the press, and the pointer then and now, in metres as the picture lay then. */
function onDrag(
  element: SVGElement,
  diagram: Diagram,
  editor: SetupEditor,
  edit: (setup: Setup, from: Vector, to: Vector) => Setup,
): void {
  let press: { pointer: number; setup: Setup; pen: Pen; from: Vector } | undefined;
  const locate = (event: PointerEvent, pen: Pen): Vector => {
    const { x, y, width, height } = diagram.element.getBoundingClientRect();
    return pen.toMetres({ x: event.clientX - x - width / 2, y: event.clientY - y - height / 2 });
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    press = { pointer: event.pointerId, setup: editor.get(), pen: diagram.pen, from: locate(event, diagram.pen) };
    editor.hold(true);
  });
  element.addEventListener("pointermove", (event) => {
    if (press?.pointer === event.pointerId) editor.set(edit(press.setup, press.from, locate(event, press.pen)));
  });
  element.addEventListener("lostpointercapture", () => {
    press = undefined;
    editor.hold(false);
  });
  // Browsers ignore touch-action on shapes inside an SVG.
  element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}

function onArrowKey(element: SVGElement, act: (key: Vector) => void): void {
  element.addEventListener("keydown", (event) => {
    const key = arrowKeys[event.key];
    if (!key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(times(key, event.shiftKey ? 1 : 5));
  });
}

export function connectHandles(diagram: Diagram, editor: SetupEditor): void {
  for (const name of names) {
    onDrag(handle("ball", name), diagram, editor, (setup, from, to) =>
      withLine(setup, setup.line + direction(to) - direction(from)),
    );
    onDrag(handle("tip", name), diagram, editor, (setup, from, to) =>
      withVelocity(setup, name, plus(velocityOf(setup[name]), times(minus(to, from), 1 / arrowSpan))),
    );
    onArrowKey(handle("ball", name), (key) => editor.set(withLine(editor.get(), editor.get().line + key.x + key.y)));
    onArrowKey(handle("tip", name), (key) => {
      const setup = editor.get();
      const nudge = turned(times(key, 0.1), -diagram.pen.turn);
      editor.set(withVelocity(setup, name, plus(velocityOf(setup[name]), nudge)));
    });
  }
}

/** A ring on a small ball would cover it, and leave nothing to drag the ball by. Such a ring is moved clear. */
function ringPlace(pen: Pen, setup: Setup, name: Name, ringRadius: number): Vector {
  const [centre, velocity] = [centreOf(setup, name), velocityOf(setup[name])];
  const onward = length(velocity) > 0 ? velocity : centre;
  const pixel = times(onward, 1 / (length(onward) * pen.scale));
  const covers = (ring: Vector, ball: Name): boolean => {
    const radius = radiusOf(setup[ball]) * pen.scale;
    const distance = length(minus(ring, centreOf(setup, ball))) * pen.scale;
    return radius < ringRadius + fingerRoom && distance < radius + ringRadius;
  };
  let ring = plus(centre, times(velocity, arrowSpan));
  while (names.some((ball) => covers(ring, ball))) ring = plus(ring, pixel);
  return pen.toPixels(ring);
}

/** Lays the handles over the latest drawing. */
export function placeHandles(pen: Pen, setup: Setup): void {
  for (const name of names) {
    const ball = setup[name];
    const centre = pen.toPixels(centreOf(setup, name));
    const ringRadius = Math.max(16, pen.textSize);
    const tip = ringPlace(pen, setup, name, ringRadius);
    setAttributes(handle("ball", name), {
      cx: centre.x,
      cy: centre.y,
      r: radiusOf(ball) * pen.scale + 6,
      "aria-valuenow": setup.line,
      "aria-valuetext": `line of centres at ${fixed(setup.line, 0)} degrees`,
    });
    setAttributes(handle("tip", name), {
      cx: tip.x,
      cy: tip.y,
      r: ringRadius,
      "aria-valuenow": ball.speed,
      "aria-valuetext": `${fixed(ball.speed, 1)} metres per second, heading ${fixed(ball.heading, 0)} degrees`,
    });
  }
}
