/** The choice of view, and the controls of each. */

import { batch, useSignalEffect } from "@preact/signals";
import {
  Brush,
  Dices,
  Eraser,
  Hand,
  MapPin,
  Pause,
  Play,
  SkipBack,
  StepForward,
} from "lucide-preact";
import { IconButton, NumberField, Toggle } from "../controls";
import { paintable, rules, scene } from "../engine/follow";
import {
  brush,
  change,
  floor,
  playing,
  setup,
  type Tool,
  tool,
  type View,
  view,
  watched,
} from "../state/store";

const VIEWS: [View, string][] = [
  ["map", "Map"],
  ["watch", "Watch"],
  ["world", "World"],
];

export const TOOLS: { id: Tool; label: string; shortcut: string; icon: typeof Hand }[] = [
  { id: "move", label: "Move", shortcut: "M", icon: Hand },
  { id: "pin", label: "Pin", shortcut: "P", icon: MapPin },
  { id: "guide", label: "Guide", shortcut: "G", icon: Brush },
  { id: "erase", label: "Erase", shortcut: "E", icon: Eraser },
  { id: "roll", label: "Roll a region", shortcut: "R", icon: Dices },
];

/** A solve plays in about this many frames. */
const FRAMES = 240;

function choose(next: View) {
  batch(() => {
    view.value = next;
    watched.value = 0;
    playing.value = next === "watch" && !matchMedia("(prefers-reduced-motion)").matches;
  });
}

export function Toolbar() {
  return (
    <div class="bar">
      <div class="group">
        {VIEWS.map(([id, label]) => (
          <button
            key={id}
            type="button"
            aria-pressed={view.value === id}
            onClick={() => choose(id)}
          >
            {label}
          </button>
        ))}
      </div>
      {view.value === "map" && <Tools />}
      {view.value === "watch" && <Player />}
      {view.value === "world" && (
        <Toggle
          label="Only as high as the map"
          checked={setup.value.strip}
          onChange={(strip) => change({ strip })}
        />
      )}
    </div>
  );
}

function Tools() {
  const isFlat = rules.value?.summary.topology !== "cube";
  return (
    <>
      <div class="group">
        {TOOLS.map(({ id, ...rest }) => (
          <IconButton
            key={id}
            {...rest}
            pressed={tool.value === id}
            onClick={() => {
              tool.value = id;
            }}
          />
        ))}
      </div>
      <select
        aria-label="Paint with"
        value={brush.value}
        onChange={(event) => {
          brush.value = event.currentTarget.value;
        }}
      >
        {paintable().map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      {!isFlat && (
        <NumberField
          label="Level"
          value={floor.value}
          min={0}
          max={setup.value.size[2] - 1}
          onChange={(level) => {
            floor.value = level;
          }}
        />
      )}
    </>
  );
}

/** Moves on from what is shown, which may be a little past what was asked for. */
function advance(share: number) {
  const shown = scene.peek();
  const reached = shown?.view === "watch" ? (shown.map?.progress ?? 0) : 0;
  watched.value = Math.min(1, Math.max(reached, watched.peek()) + share);
}

function Player() {
  // Each frame is asked for once the last has come, so a slow solve never piles up.
  useSignalEffect(() => {
    if (!playing.value || scene.value?.view !== "watch") return;
    const frame = requestAnimationFrame(() => advance(1 / FRAMES));
    return () => cancelAnimationFrame(frame);
  });
  const seek = (share: number, play = false) =>
    batch(() => {
      watched.value = share;
      playing.value = play;
    });
  const isOver = scene.value?.map?.progress === 1;
  const step = () => {
    playing.value = false;
    advance(Number.EPSILON);
  };
  return (
    <>
      <div class="group">
        <IconButton icon={SkipBack} label="Rewind" onClick={() => seek(0)} />
        {playing.value ? (
          <IconButton
            icon={Pause}
            label="Pause"
            onClick={() => {
              playing.value = false;
            }}
          />
        ) : (
          <IconButton
            icon={Play}
            label="Play"
            onClick={() => seek(isOver ? 0 : watched.value, true)}
          />
        )}
        <IconButton icon={StepForward} label="Step" onClick={step} />
      </div>
      <input
        class="timeline"
        type="range"
        aria-label="Cells decided"
        min={0}
        max={1}
        step={0.005}
        value={watched.value}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </>
  );
}
