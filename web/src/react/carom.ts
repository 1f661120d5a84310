"use client";
import { createElement, type HTMLAttributes, type ReactElement, useEffect, useRef, useState } from "react";
import { mount } from "../mount.js";
import { optionNames } from "../view/options.js";
import type { MountOptions, MountScene, View } from "../view/types.js";

export interface CaromProps extends MountOptions, Omit<HTMLAttributes<HTMLDivElement>, keyof MountOptions | "onLoad"> {
  /** Changes to an object apply live, and it need not be memoised. Another name or JSON text restarts the view. */
  scene: MountScene | string;
  /** Gets the view each time it has been mounted. */
  onLoad?: (view: View) => void;
}

/** Renders a `div`, and runs a scene behind its children. The other props are the options of `mount`. */
export function Carom({ scene, onLoad, ...props }: CaromProps): ReactElement {
  const entries = Object.entries(props);
  const isOption = ([name]: [string, unknown]): boolean => optionNames.includes(name);
  const options: MountOptions = Object.fromEntries(entries.filter(isOption));
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>();
  const [failures, setFailures] = useState(0);
  const latest = useRef({ scene, options, onLoad });
  /** The running view's scene, as text. It is absent until a view has started, and after it has gone. */
  const shown = useRef<{ view: View; text: string }>(undefined);
  const report = (error: unknown): void => (latest.current.options.onError ?? reportError)(error as Error);
  const failed = useRef(false);
  const text = JSON.stringify(scene);
  const { paused, rate, maxFps, drag, ...fixed } = options;

  useEffect(() => {
    latest.current = { scene, options, onLoad };
  });

  // Callbacks are looked up at each call. The options that a view cannot change make a new one.
  useEffect(() => {
    let cancelled = false;
    const callbacks: MountOptions = {
      onFrame: options.onFrame && ((each) => latest.current.options.onFrame?.(each)),
      onCollision: options.onCollision && ((...hit) => latest.current.options.onCollision?.(...hit)),
      onError: report,
    };
    failed.current = false;
    // StrictMode undoes an effect at once, and waiting a moment spares it the work of a view.
    Promise.resolve()
      .then(() => (cancelled ? undefined : mount(host.current!, scene, { ...options, ...callbacks })))
      .then((mounted) => {
        if (cancelled || !mounted) return mounted?.destroy();
        shown.current = { view: mounted, text };
        setView(mounted);
        latest.current.onLoad?.(mounted);
      })
      .catch((error) => {
        failed.current = !shown.current;
        report(error);
      });
    return () => {
      cancelled = true;
      shown.current?.view.destroy();
      shown.current = undefined;
    };
  }, [
    JSON.stringify(fixed, (_, value: unknown) =>
      typeof value === "function" || value instanceof (globalThis.Node ?? Error) ? true : value,
    ),
    failures,
  ]);

  /** Runs a change on the view, if it is running. A refused change is reported, and the view goes on as it was. */
  const change = (work: (running: View) => void): void => {
    try {
      if (shown.current) work(shown.current.view);
    } catch (error) {
      report(error);
    }
  };
  useEffect(() => {
    if (failed.current) setFailures(failures + 1);
    change((running) => {
      if (shown.current!.text === text) return;
      if (typeof scene === "string" || shown.current!.text.startsWith('"')) running.restart(scene);
      else running.update(replacing(running.scene, scene));
      shown.current!.text = text;
    });
  }, [view, text]);
  useEffect(
    () =>
      change((running) => Object.assign(running, { rate: rate ?? 1, maxFps: maxFps ?? Infinity, drag: drag ?? false })),
    [view, rate, maxFps, drag],
  );
  const wasPaused = useRef(paused);
  useEffect(() => {
    // Only a prop that was set and is now unset plays, so that reduced motion is honoured otherwise.
    change((running) => (paused ? running.pause() : wasPaused.current && running.play()));
    if (shown.current || paused) wasPaused.current = paused;
  }, [view, paused]);

  return createElement("div", { ...Object.fromEntries(entries.filter((entry) => !isOption(entry))), ref: host });
}

/** Gives the changes that make `before` into `after`. `update` merges, so each key that has gone is named as undefined. */
function replacing<T>(before: unknown, after: T): T {
  if (typeof before !== "object" || typeof after !== "object" || !before || !after) return after;
  const old = before as Record<string, unknown>;
  if (Array.isArray(after)) return after.map((entry: unknown, index) => replacing(old[index], entry)) as T;
  if (Array.isArray(before) || ArrayBuffer.isView(after)) return after;
  const keys = Object.keys({ ...old, ...after });
  return Object.fromEntries(keys.map((key) => [key, replacing(old[key], after[key as keyof T])])) as T;
}
