/** The map's settings, and the panels that show the rules as sliders. */

import { Shuffle } from "lucide-preact";
import { IconButton, NumberField, Toggle } from "../controls";
import { rules } from "../engine/follow";
import { MAX_SIZE, newSeed, type Setup, type Triple } from "../state/setup";
import { change, setup } from "../state/store";
import { Shares } from "./shares";
import { Tiles } from "./tiles";

/** These make another map altogether, to which the rolls of the last do not apply. */
const restart = (changes: Partial<Setup>) => change({ ...changes, rolls: [] });

export const reseed = () => restart({ seed: newSeed() });

export function Inspector() {
  return (
    <aside class="panel inspector" aria-label="Settings and tiles">
      <Settings />
      <Shares />
      <Tiles />
    </aside>
  );
}

function Settings() {
  const { size, seed, wrap, rolls } = setup.value;
  const sides = ["Width", "Height", "Depth"].slice(
    0,
    rules.value?.summary.topology === "cube" ? 3 : 2,
  );
  return (
    <section>
      <h2>Map</h2>
      <div class="row">
        {sides.map((label, axis) => (
          <NumberField
            key={label}
            label={label}
            value={size[axis] ?? 1}
            min={1}
            max={MAX_SIZE[axis] ?? 1}
            onChange={(side) => restart({ size: size.with(axis, side) as Triple })}
          />
        ))}
      </div>
      <div class="row">
        <NumberField
          label="Seed"
          value={seed}
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          onChange={(seed) => restart({ seed })}
        />
        <IconButton icon={Shuffle} label="New seed" shortcut="N" onClick={reseed} />
        <Toggle label="Wrap" checked={wrap} onChange={(wrap) => restart({ wrap })} />
      </div>
      {rolls.length > 0 && (
        <button type="button" onClick={() => restart({})}>
          Clear {rolls.length === 1 ? "the roll" : `${rolls.length} rolls`}
        </button>
      )}
    </section>
  );
}
