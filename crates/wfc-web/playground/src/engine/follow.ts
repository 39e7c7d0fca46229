/** Keeps what is shown in step with the work. What was last good stays until something replaces it. */

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Failure } from "wfc-kit";
import type { Setup } from "../state/setup";
import { brush, playing, setup, type View, view, watched } from "../state/store";
import { Cancelled, errands, messageOf, solver } from "./client";
import type { Attempt, Frame, MapResult, RulesResult } from "./results";

/** A solve that is out of date may take this long to finish before its worker is replaced. */
const PATIENCE_MS = 200;

/** What the stage shows, and what it is of. */
export interface Scene {
  setup: Setup;
  view: View;
  frame: Frame;
  map: MapResult | undefined;
}

export const rules = signal<RulesResult | undefined>(undefined);
export const scene = signal<Scene | undefined>(undefined);
export const failure = signal<Failure | undefined>(undefined);
/** Whether the last solve was stopped by hand. */
export const stopped = signal(false);

let latest = 0;
let rulesOf: Setup | undefined;

export function follow() {
  effect(() => {
    const wanted = [setup.value, view.value, watched.value] as const;
    untracked(() => show(...wanted));
  });
}

export function stop() {
  errands.cancel();
  if (solver.calls.value === 0) return;
  latest += 1;
  solver.cancel();
  batch(() => {
    stopped.value = true;
    playing.value = false;
  });
}

export function resume() {
  return show(setup.value, view.value, watched.value);
}

export function fail(error: unknown) {
  if (error instanceof Cancelled) return;
  const nowhere = { file: null, line: null, missing: null, cells: [] };
  failure.value = { kind: "invalid", message: messageOf(error), ...nowhere };
}

async function show(wanted: Setup, wantedView: View, share: number) {
  const mine = ++latest;
  stopped.value = false;
  await solver.settle(PATIENCE_MS);
  if (mine !== latest) return;
  try {
    const attempt = await solver.run((worker) => worker.show(wanted, wantedView, share));
    batch(() => accept(wanted, wantedView, attempt));
  } catch (error) {
    fail(error);
  }
}

function accept(of: Setup, view: View, attempt: Attempt) {
  const before = scene.value;
  const isSameWork = before?.setup.id === of.id && (before.view === "world") === (view === "world");
  failure.value = attempt.failure;
  if (attempt.failure || attempt.map?.progress === 1) playing.value = false;

  if (attempt.rules ? rulesOf !== of : rulesOf?.id !== of.id) {
    rulesOf = of;
    rules.value = attempt.rules;
    const names = paintable(attempt.rules);
    if (!names.includes(brush.value)) brush.value = names[0] ?? "";
  }
  if (attempt.frame) {
    // The cells to blame are shown over the last map, if that has the same cells.
    const fits = isSameWork && before.frame.size.join() === attempt.frame.size.join();
    scene.value = {
      setup: of,
      view,
      frame: attempt.frame,
      map: attempt.map ?? (fits ? before.map : undefined),
    };
  } else if (!isSameWork) {
    scene.value = undefined;
  }
  if (before?.map !== scene.value?.map) before?.map?.bitmap.close();
}

/** The names of the tiles, pieces and tags. */
export function paintable(of = rules.value) {
  const tiles = of?.swatches.filter(({ picture }) => picture).map(({ name }) => name) ?? [];
  return [...new Set([...tiles, ...(of?.summary.layers.flatMap(({ tags }) => tags) ?? [])])];
}
