import type { Color } from "carom";
import { byId } from "../dom.js";

export interface PocketedBall {
  id: number;
  name: string;
  colour: Color;
}

/** Pool balls above this number are striped. */
const lastSolid = 8;

function drawBall({ id, name, colour }: PocketedBall, numbered: boolean): HTMLElement {
  const ball = Object.assign(document.createElement("li"), { title: name, ariaLabel: name });
  ball.style.setProperty("--colour", colour);
  if (!numbered) return ball;
  ball.classList.toggle("striped", id > lastSolid);
  ball.append(Object.assign(document.createElement("b"), { textContent: String(id) }));
  return ball;
}

/** Shows the pocketed balls in a row under the table. */
export function showTray(balls: PocketedBall[], numbered: boolean): void {
  const tray = byId("tray", HTMLElement);
  const names = balls.map(({ name }) => name).join();
  if (tray.dataset.names === names) return;
  tray.dataset.names = names;
  tray.replaceChildren(...balls.map((ball) => drawBall(ball, numbered)));
}
