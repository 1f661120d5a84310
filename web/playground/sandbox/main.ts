import { CaromError, examples, type Scene, World } from "carom";
import { byId, hideProblem, messageOf, setText, showProblem } from "../dom.js";
import { latestOnly } from "../latest.js";
import { Controls } from "./controls.js";
import { Gallery, titleOf } from "./gallery.js";
import { fromFragment, holdsScene, toFragment } from "./link.js";
import { usualHint, Player } from "./player.js";
import { connectSharing } from "./share.js";
import { tune, untuned } from "./tuning.js";

/** The controls work on listed discs and plain keys, so a table and its rack are written out. */
async function spelledOut(scene: Scene): Promise<Scene> {
  if (!scene.table) return scene;
  const world = await World.create(scene);
  const whole = world.toScene();
  world.free();
  return whole;
}

async function main(): Promise<void> {
  const [scenes, player] = await Promise.all([examples(), Player.create()]);
  const firstName = "classic";

  /** The scene as it was opened; it has a name if it is built in. */
  let opened: { scene: Scene; name?: string } | undefined;
  let accepted = untuned({});

  const controls = new Controls((tuning) => {
    try {
      player.change(tune(opened?.scene ?? {}, tuning));
      accepted = tuning;
      setText("refusal", "");
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      setText("refusal", `Not changed: ${error.message}`);
      controls.show(accepted);
    }
  });
  const gallery = new Gallery(scenes, (name) => {
    history.replaceState(null, "", `#${name}`);
    followAddress();
  });

  function open(scene: Scene, name?: string): void {
    player.start(scene);
    if (opened) setText("status", usualHint);
    opened = { scene, name };
    accepted = untuned(scene);
    controls.open(scene, player.span);
    const title = name ? titleOf(name) : "A shared scene";
    document.title = `${title} · Carom playground`;
    setText("title", title);
    setText("description", scene.description ?? "");
    setText("refusal", "");
    gallery.mark(name);
  }

  const followAddress = latestOnly(async () => {
    const fragment = location.hash.slice(1) || firstName;
    const name = fragment.toLowerCase();
    try {
      if (holdsScene(fragment)) open(await spelledOut(await fromFragment(fragment)));
      else if (Object.hasOwn(scenes, name)) open(await spelledOut(scenes[name]), name);
      else throw new Error(`There is no built-in scene called “${fragment.slice(0, 40)}”.`);
      hideProblem();
    } catch (error) {
      showProblem(`This link could not be opened. ${messageOf(error)}`);
      if (!opened) open(scenes[firstName], firstName);
    }
    byId("sandbox", HTMLElement).ariaBusy = "false";
  });

  connectSharing({
    scene: () => player.scene,
    aspect: () => player.aspect,
    async fragment() {
      const isUnchanged = JSON.stringify(player.scene) === JSON.stringify(opened?.scene);
      return isUnchanged && opened?.name ? opened.name : toFragment(player.scene);
    },
  });
  addEventListener("hashchange", followAddress);
  followAddress();
  await gallery.drawThumbnails();
}

main().catch((error: unknown) => showProblem(`The playground could not start: ${messageOf(error)}`));
