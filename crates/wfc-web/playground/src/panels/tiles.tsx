/** Each tile, with its weight and what `check` finds about it. */

import { useMemo } from "preact/hooks";
import { Slider, Thumbnail } from "../controls";
import { rules } from "../engine/follow";
import { MAX_SWATCHES, type Swatch } from "../engine/results";
import { get, getNames, getNumber, type Section, withSection, withValue } from "../state/sections";
import { brush, change, sections, text, tool, view } from "../state/store";

export function Tiles() {
  if (!rules.value) return null;
  const { swatches, summary } = rules.value;
  return (
    <section>
      <h2>Tiles and weights</h2>
      {summary.warnings.map((warning) => (
        <p key={warning} class="finding">
          {warning}
        </p>
      ))}
      <ul class="tiles">
        {swatches.slice(0, MAX_SWATCHES).map((swatch) => (
          <Tile
            key={`${swatch.layer}:${swatch.name}`}
            swatch={swatch}
            isLayered={summary.layers.length > 1}
          />
        ))}
      </ul>
      {swatches.length > MAX_SWATCHES && <p>And {swatches.length - MAX_SWATCHES} more.</p>}
      <details>
        <summary>All that check finds</summary>
        <pre>{summary.report}</pre>
      </details>
    </section>
  );
}

/** Where the text gives a tile's weight: in its own table, or for a tile from another file, as a factor. */
function weightOf(name: string): { section: Section | undefined; key: "weight" | "factor" } {
  const all = sections.value ?? [];
  const own = all.find((each) => each.kind === "tile" && get(each, "name") === name);
  const isFactor = (each: Section) =>
    each.kind === "weight" && each.entries.size === 2 && getNames(each, "tile").join() === name;
  return own ? { section: own, key: "weight" } : { section: all.find(isFactor), key: "factor" };
}

function setWeight(name: string, value: number) {
  if (!sections.value) return;
  const { section, key } = weightOf(name);
  const next = section
    ? withValue(text.value, section, key, value)
    : withSection(text.value, "weight", { tile: name, factor: value });
  change({ text: next }, `weight of ${name}`);
}

function paintWith(name: string) {
  brush.value = name;
  view.value = "map";
  if (tool.value !== "guide") tool.value = "pin";
}

function Tile({
  swatch: { name, layer, variants, findings, picture },
  isLayered,
}: {
  swatch: Swatch;
  isLayered: boolean;
}) {
  const image = useMemo(() => picture && new ImageData(picture.data, picture.width), [picture]);
  const { section, key } = weightOf(name);
  const weight = getNumber(section, key) ?? 1;
  const words = key === "factor" ? `× ${weight}` : `${weight}`;
  const notes = [isLayered && layer, variants > 1 && `${variants} variants`].filter(Boolean);
  return (
    <li>
      <button
        type="button"
        class="swatch"
        title={`Paint with ${name}`}
        aria-pressed={brush.value === name}
        onClick={() => paintWith(name)}
      >
        <Thumbnail image={image} />
      </button>
      <span class="name">
        {name} <small>{notes.join(", ")}</small>
      </span>
      <span class="figure">{words}</span>
      {/* Weights matter by their ratios, so the slider moves the logarithm. */}
      <Slider
        label={`Weight of ${name}`}
        words={words}
        value={Math.log10(Math.max(weight, 0.001))}
        min={-3}
        max={3.5}
        step={0.05}
        onChange={(power) => setWeight(name, Number((10 ** power).toPrecision(2)))}
      />
      {findings.length > 0 && (
        <details class="finding">
          <summary>{findings[0]}</summary>
          {findings.slice(1).map((finding) => (
            <p key={finding}>{finding}</p>
          ))}
        </details>
      )}
    </li>
  );
}
