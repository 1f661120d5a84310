import { mount } from "carom";
import { byId, messageOf, onClick, showProblem } from "../dom.js";
import { games } from "./games.js";
import { connectKeys, connectPointer, returnFocusAfterClicks } from "./input.js";
import { ShotPlayer } from "./player.js";

async function main(): Promise<void> {
  const view = await mount(byId("picture", HTMLElement), {}, {
    paused: true,
    onError: (error) => showProblem(`The shot stopped: ${error.message}`),
    onFrame: () => player.onFrame(),
  });
  const player: ShotPlayer = new ShotPlayer(view, games.practice);

  const choice = byId("game", HTMLSelectElement);
  choice.append(...Object.entries(games).map(([name, { title }]) => new Option(title, name)));
  const followAddress = (): void => {
    const name = location.hash.slice(1).toLowerCase();
    choice.value = Object.hasOwn(games, name) ? name : "practice";
    player.open(games[choice.value]);
  };
  choice.addEventListener("change", () => {
    history.replaceState(null, "", `#${choice.value}`);
    followAddress();
  });
  addEventListener("hashchange", followAddress);

  onClick("rack", () => player.rack());
  onClick("shoot", () => player.shoot());
  onClick("replay", () => player.replay());
  onClick("undo", () => player.undo());
  byId("preview", HTMLElement).addEventListener("change", () => player.refresh());
  connectPointer(player, view.world);
  connectKeys(player);
  returnFocusAfterClicks();
  followAddress();
  new ResizeObserver(() => player.overlay.fit()).observe(view.canvas);
  byId("billiards", HTMLElement).ariaBusy = "false";
}

main().catch((error: unknown) => showProblem(`The table could not be set up: ${messageOf(error)}`));
