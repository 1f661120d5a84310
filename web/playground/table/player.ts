import type { Disc, Shot, Strike, Vec2, View } from "carom";
import { byId, setText } from "../dom.js";
import { counted } from "../format.js";
import { TableOverlay } from "./overlay.js";
import { forecast, type Forecast } from "./forecast.js";
import type { Game } from "./games.js";
import { Match } from "./match.js";
import { StrokeControls } from "./stroke.js";

/** Metres from the bed to the picture's edge. */
const surround = 0.2;

/** Lines shots up, and shows them being played. */
export class ShotPlayer {
  readonly controls = new StrokeControls(() => this.refresh());
  readonly overlay: TableOverlay;
  readonly #view: View;
  #game: Game;
  #match: Match;
  /** While balls roll: when they stop, and what to say then. */
  #rolling: { end: number; report: string } | undefined;
  #racks = 0;

  constructor(view: View, game: Game) {
    this.#view = view;
    this.overlay = new TableOverlay(view);
    this.#game = game;
    this.#match = new Match(view, game.scene(this.#racks));
  }

  get isRolling(): boolean {
    return this.#rolling !== undefined;
  }

  get cueId(): number {
    return this.#match.cueId;
  }

  get cueBall(): Disc {
    return this.#view.world.disc(this.cueId) as Disc;
  }

  rack(game = this.#game): void {
    this.#stop();
    this.#game = game;
    this.#match = new Match(this.#view, game.scene(++this.#racks));
    const [length, width] = this.#match.bed;
    byId("billiards", HTMLElement).style.setProperty("--aspect", String((length + 2 * surround) / (width + 2 * surround)));
    this.overlay.fit();
    setText("report", "Move the blue tip and watch the path.");
    this.controls.set({ speed: game.speed, aim: game.aim, tip: [0, 0] });
  }

  /** While the balls roll, it skips to where they stop. */
  shoot(): void {
    if (this.#rolling) return this.#settle();
    this.#match.shoot({ ...this.controls.stroke, ball: this.cueId });
    this.replay();
  }

  /** Plays the match's last shot in real time. */
  replay(): void {
    if (!this.#match.lastShot) return;
    const { strike, shot } = this.#match.lastShot;
    this.#match.restore(1);
    const ahead = forecast(this.#view.world, strike);
    this.#drawPaths(() => ahead);
    this.#rolling = { end: ahead.end, report: this.#describe(shot, strike) };
    this.#view.world.strike(strike);
    this.#view.play();
    setText("report", "");
    this.refresh();
  }

  /** The stroke comes back too, ready to be changed. */
  undo(): void {
    const strike = this.#match.lastShot?.strike;
    this.#stop();
    this.#match.undo();
    setText("report", "Taken back.");
    this.controls.set(strike ?? {});
  }

  place(ball: number, to: Vec2): void {
    if (this.#rolling) return;
    this.#match.place(ball, to);
    this.refresh();
  }

  onFrame(): void {
    if (!this.#rolling) return;
    if (this.#view.world.time >= this.#rolling.end) this.#settle();
    else this.#drawNumbers();
  }

  refresh(): void {
    const { stroke } = this.controls;
    setText("shoot", this.#rolling ? "Skip" : "Shoot");
    byId("replay", HTMLElement).ariaDisabled = String(!this.#match.lastShot);
    byId("undo", HTMLElement).ariaDisabled = String(!this.#match.canUndo);
    this.overlay.showCue(!this.#rolling);
    this.#drawNumbers();
    if (this.#rolling) return;
    this.overlay.drawCue(this.cueBall, stroke);
    this.#drawPaths(() => forecast(this.#view.world, { ...stroke, ball: this.cueId }));
  }

  #drawNumbers(): void {
    this.overlay.drawNumbers((id) => this.#game.numbered === true && id !== this.cueId);
  }

  #drawPaths(ahead: () => Forecast): void {
    if (!byId("preview", HTMLInputElement).checked) return this.overlay.clearPaths();
    this.overlay.drawPaths(ahead(), this.cueId, (id) => this.#match.colourOf(id));
  }

  #stop(): void {
    this.#view.pause();
    this.#rolling = undefined;
  }

  #settle(): void {
    setText("report", this.#rolling?.report ?? "");
    this.#stop();
    this.#match.restore();
    this.refresh();
  }

  #describe({ firstHit, cushions, pocketed }: Shot, { ball: cueId }: Strike): string {
    const nameOf = (id: number): string => (id === cueId ? "the cue ball" : this.#game.nameOf(id));
    const fallen = new Intl.ListFormat("en").format(pocketed.map(({ ball }) => nameOf(ball)));
    return [
      firstHit === undefined ? "No ball hit." : `Hit ${nameOf(firstHit)} first.`,
      `${counted(cushions.length, "cushion")}.`,
      ...(fallen ? [`Pocketed ${fallen}.`] : []),
    ].join(" ");
  }
}
