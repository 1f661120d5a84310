import { messageOf, showProblem } from "./dom.js";

/** Runs one call of `job` at a time. Of the calls that arrive meanwhile, only the newest runs. */
export function latestOnly(job: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;

  async function drain(): Promise<void> {
    running = true;
    while (wanted) {
      wanted = false;
      await job().catch((error: unknown) => showProblem(messageOf(error)));
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
