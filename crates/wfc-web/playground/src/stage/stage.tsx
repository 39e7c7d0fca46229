/** The canvas, and what floats over it. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { Maximize, Minus, Plus } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls";
import { errands, solver } from "../engine/client";
import { failure, resume, rules, scene, stop, stopped } from "../engine/follow";
import { setup, view } from "../state/store";
import { fit, minZoom, stageSize, zoomBy } from "./camera";
import { extentOf, indexOf } from "./cells";
import { draw } from "./draw";
import * as input from "./input";
import { cursor } from "./tools";
import { middleCell, worldMinZoom } from "./world";

const partsToCome = signal(0);

/** Changes when the camera should start afresh. */
const framing = computed(() => {
  const shown = scene.value;
  return (
    shown && [shown.setup.id, shown.view === "world", extentOf(shown.frame), stageSize.value].join()
  );
});

function reframe() {
  const shown = scene.value;
  if (!shown) return;
  const [width, height] = extentOf(shown.frame);
  minZoom.value = shown.view === "world" ? worldMinZoom(shown) : 64 / Math.max(width, height);
  // A world starts at about the scale of the map.
  const parts = shown.view === "world" ? (1.5 * shown.setup.size[1]) / shown.frame.size[1] : 1;
  fit(
    shown.view === "world" && shown.setup.strip ? [width, height] : [width * parts, height * parts],
  );
}

function attach(canvas: HTMLCanvasElement) {
  const measure = () => {
    stageSize.value = [Math.max(canvas.clientWidth, 64), Math.max(canvas.clientHeight, 64)];
  };
  new ResizeObserver(measure).observe(canvas);
  measure();
  effect(() => void (framing.value && untracked(reframe)));
  effect(() => {
    partsToCome.value = draw(canvas);
  });
}

export function Stage() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => void (canvas.current && attach(canvas.current)), []);
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The map. Arrow keys move, Enter uses the tool, and plus and minus zoom."
        onPointerDown={input.onPointerDown}
        onPointerMove={input.onPointerMove}
        onPointerUp={input.onPointerUp}
        onPointerCancel={input.onPointerUp}
        onPointerLeave={input.onPointerLeave}
        onWheel={input.onWheel}
        onKeyDown={input.onKeyDown}
        onContextMenu={(event) => event.preventDefault()}
      />
      <Busy />
      <Trouble />
    </div>
  );
}

function Busy() {
  if (stopped.value) {
    return (
      <div class="pill">
        Stopped
        <button type="button" onClick={resume}>
          Solve again
        </button>
      </div>
    );
  }
  if (solver.calls.value + errands.calls.value === 0) return null;
  return (
    <div class="pill late">
      <progress aria-label="Solving" value={solver.progress.value} />
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

function Trouble() {
  const why = failure.value;
  if (!why) return null;
  const isUnsolved = why.cells.length > 0 || why.kind === "impossible" || why.kind === "gave_up";
  return (
    <div class="trouble" role="alert">
      {isUnsolved && (
        <strong>No map{why.cells.length > 0 && ". The cells to blame are red."}</strong>
      )}
      {why.missing && <strong>A file is missing. Drop it anywhere on the page.</strong>}
      <pre>{why.message}</pre>
    </div>
  );
}

export function StatusBar() {
  return (
    <div class="bar status">
      <Summary />
      <Pointed />
      <IconButton icon={Minus} label="Zoom out" onClick={() => zoomBy(Math.SQRT1_2)} />
      <IconButton icon={Plus} label="Zoom in" onClick={() => zoomBy(Math.SQRT2)} />
      <IconButton icon={Maximize} label="Fit" onClick={reframe} />
    </div>
  );
}

function Summary() {
  const shown = scene.value;
  const isCurrent =
    shown?.setup === setup.value && shown.view === view.value && partsToCome.value === 0;
  const size = shown?.frame.size.filter((side, axis) => axis < 2 || side > 1).join(" × ");
  const time = shown?.map?.milliseconds;
  let words = "";
  if (shown && !failure.value) {
    if (shown.view === "world") words = `Endless, around ${middleCell(shown).join(", ")}`;
    else if (time === undefined)
      words = `${size}, ${Math.floor(100 * (shown.map?.progress ?? 0))}% decided`;
    else words = `${size}, solved in ${time.toFixed(time < 10 ? 1 : 0)} ms`;
  }
  return (
    <span class="summary" aria-busy={!isCurrent && !failure.value}>
      {words}
    </span>
  );
}

function Pointed() {
  const [shown, cell] = [scene.value, cursor.value];
  const tile =
    shown && cell && !failure.value ? shown.map?.cells?.[indexOf(shown.frame, cell)] : undefined;
  const name = rules.value?.summary.layers[0]?.tiles[tile ?? -1]?.name;
  const place = cell?.slice(0, rules.value?.summary.topology === "cube" ? 3 : 2).join(", ");
  return (
    <output class="pointed" aria-label="Cell">
      {place}
      {name && `: ${name}`}
    </output>
  );
}
