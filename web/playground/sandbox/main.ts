import { CaromError, examples, type Scene, World } from "carom";
import { byId, hideProblem, messageOf, onClick, setText, showProblem } from "../dom.js";
import { latestOnly } from "../latest.js";
import { Address, readTuning, splitFragment, toFragment } from "./address.js";
import { Controls } from "./controls.js";
import { Gallery, titleOf } from "./gallery.js";
import { checkCount, fromFragment, holdsScene } from "./link.js";
import { Player } from "./player.js";
import { explainRefusal } from "./refusal.js";
import { connectSharing } from "./share.js";
import { tune, type Tuning, untuned } from "./tuning.js";

const firstName = "classic";

/** The controls work on listed discs and plain keys, so a table and its rack are written out. */
async function spelledOut(scene: Scene): Promise<Scene> {
  if (!scene.table) return scene;
  const world = await World.create(scene);
  const whole = world.toScene();
  world.free();
  return whole;
}

async function main(): Promise<void> {
  const controls = new Controls(propose);
  const [scenes, player] = await Promise.all([examples(), Player.create((ids) => controls.showDiscsLeft(ids))]);

  /** `base` is the scene as it was opened, and `source` is how the address names it. */
  let opened: { base: Scene; source: string; tuning: Tuning } | undefined;
  const fragment = (): string => (opened ? toFragment(opened.source, opened.base, opened.tuning) : firstName);

  function propose(tuning: Tuning): void {
    if (!opened) return;
    const scene = tune(opened.base, tuning);
    try {
      player.change(scene);
      opened.tuning = tuning;
      address.rewrite(fragment());
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      setText("refusal", explainRefusal(error, opened.tuning, tuning, scene));
      controls.show(opened.tuning);
    }
  }

  function open(source: string, base: Scene, tuning = untuned(base)): void {
    const scene = tune(base, tuning);
    checkCount(scene);
    player.start(scene);
    opened = { base, source, tuning };
    controls.open(base, tuning, player.span);
    const title = holdsScene(source) ? "A shared scene" : titleOf(source);
    document.title = `${title} · Carom playground`;
    setText("title", title);
    gallery.mark(source);
  }

  const followAddress = latestOnly(async () => {
    const [given, query] = splitFragment(location.hash.slice(1));
    const source = holdsScene(given) ? given : given.toLowerCase() || firstName;
    try {
      if (!holdsScene(source) && !Object.hasOwn(scenes, source)) {
        throw new Error(`There is no built-in scene called “${given.slice(0, 40)}”.`);
      }
      const base = await spelledOut(holdsScene(source) ? await fromFragment(source) : scenes[source]);
      open(source, base, readTuning(query, base));
      hideProblem();
    } catch (error) {
      showProblem(`This link could not be opened. ${messageOf(error)}`);
      if (!opened) open(firstName, scenes[firstName]);
    }
    byId("sandbox", HTMLElement).ariaBusy = "false";
  });
  const address = new Address(followAddress);
  const gallery = new Gallery(scenes, (name) => address.visit(name));

  // The discs start again too, because a pile that has settled would not be the scene that the controls then show.
  onClick("reset", () => {
    if (!opened) return;
    opened.tuning = untuned(opened.base);
    player.start(opened.base);
    controls.show(opened.tuning);
    address.rewrite(fragment());
  });
  connectSharing({ scene: () => player.scene, aspect: () => player.aspect, fragment });
  followAddress();
  await gallery.drawThumbnails();
}

main().catch((error: unknown) => showProblem(`The playground could not start: ${messageOf(error)}`));
