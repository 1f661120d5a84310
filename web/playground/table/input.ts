// Mouse, touch and keys on the table.
import type { Vec2, World } from "carom";
import { byId } from "../dom.js";
import { direction } from "../vector.js";
import type { ShotPlayer } from "./player.js";

/** CSS pixels by which a pointer may miss a ball. */
const reach = { touch: 14, other: 3 };

export function connectPointer(player: ShotPlayer, world: World): void {
  const table = byId("table", HTMLElement);
  let held: { ball: number; offset: Vec2 } | undefined;

  function ballAt([x, y]: Vec2, { pointerType }: PointerEvent): typeof held {
    const { ids, positions, radii } = world;
    const slack = (pointerType === "touch" ? reach.touch : reach.other) * player.overlay.metresPerPixel;
    return [...ids]
      .map((ball, i) => ({ ball, offset: [positions[2 * i] - x, positions[2 * i + 1] - y] as const }))
      .filter(({ ball }) => ball === player.cueId || byId("arrange", HTMLInputElement).checked)
      .sort((a, b) => Math.hypot(...a.offset) - Math.hypot(...b.offset))
      .find(({ offset }) => Math.hypot(...offset) < radii[0] + slack);
  }

  function follow(event: PointerEvent): void {
    if (player.isRolling) return;
    const [x, y] = player.overlay.pointAt(event);
    if (event.type === "pointerdown" && event.button === 0) {
      table.setPointerCapture(event.pointerId);
      held = ballAt([x, y], event);
    }
    if (!table.hasPointerCapture(event.pointerId)) table.style.cursor = ballAt([x, y], event) ? "grab" : "";
    else if (held) player.place(held.ball, [x + held.offset[0], y + held.offset[1]]);
    else player.controls.set({ aim: direction({ x: x - player.cueBall.x, y: y - player.cueBall.y }) });
  }
  table.addEventListener("pointerdown", follow);
  table.addEventListener("pointermove", follow);
}

/** The keys work anywhere on the page, except for those that the control in focus has its own use for. */
export function connectKeys(player: ShotPlayer): void {
  const { controls } = player;
  const nudge = (dx: number, dy: number) => (step: number) => {
    if (!player.isRolling) player.place(player.cueId, [player.cueBall.x + dx * step, player.cueBall.y + dy * step]);
  };
  const actions: Partial<Record<string, (step: number) => void>> = {
    arrowleft: (step) => controls.turn(step ** 2 / 100),
    arrowright: (step) => controls.turn(-(step ** 2) / 100),
    arrowup: (step) => controls.changePower(step),
    arrowdown: (step) => controls.changePower(-step),
    w: (step) => controls.shiftTip([0, step / 100]),
    a: (step) => controls.shiftTip([-step / 100, 0]),
    s: (step) => controls.shiftTip([0, -step / 100]),
    d: (step) => controls.shiftTip([step / 100, 0]),
    i: nudge(0, 0.002),
    j: nudge(-0.002, 0),
    k: nudge(0, -0.002),
    l: nudge(0.002, 0),
    " ": () => player.shoot(),
    r: () => player.replay(),
    u: () => player.undo(),
  };
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = actions[key];
    const owner = key === " " ? "select, button, [type=checkbox]" : key.length > 1 ? "select, [type=range]" : "select";
    const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.matches(owner));
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey ? 2 : 10);
  });
}
