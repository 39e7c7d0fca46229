/** Each `[[share]]` of the text, with the share that the map reached. */

import { X } from "lucide-preact";
import { IconButton, Slider } from "../controls";
import { failure, paintable, scene } from "../engine/follow";
import {
  getNames,
  getNumber,
  type Section,
  without,
  withSection,
  withValue,
} from "../state/sections";
import { change, sections, text } from "../state/store";

const FIRST_PERCENT = 30;
const LARGEST_CLUMP = 40;

const outcome = () => (failure.value ? undefined : scene.value?.map?.outcome);

export function Shares() {
  const shares = sections.value?.filter(({ kind }) => kind === "share") ?? [];
  const add = (select: HTMLSelectElement) => {
    change({
      text: withSection(text.value, "share", { tile: select.value, percent: FIRST_PERCENT }),
    });
    select.value = "";
  };
  return (
    <section>
      <h2>Shares</h2>
      {shares.map((section, index) => (
        <Share key={index} section={section} />
      ))}
      {outcome()?.warnings.map((warning) => (
        <p key={warning} class="finding">
          {warning}
        </p>
      ))}
      <select
        aria-label="Add a share"
        disabled={!sections.value}
        onChange={(event) => add(event.currentTarget)}
      >
        <option value="">Ask for a share of…</option>
        {paintable().map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </section>
  );
}

function Share({ section }: { section: Section }) {
  const name = getNames(section, "tile").join(", ");
  const [percent, clump] = [getNumber(section, "percent"), getNumber(section, "clump")];
  const set = (key: string) => (value: number) =>
    change({ text: withValue(text.value, section, key, value) }, `${key} of ${name}`);
  const isOwn = ({ tiles }: { tiles: string }) => tiles.replace(/,\s*/g, ", ") === name;
  const reached = outcome()?.shares.find(isOwn)?.reached;
  const [asked, across] = [
    percent === undefined ? "any" : `${percent}%`,
    clump === undefined ? "any" : `${clump}`,
  ];
  return (
    <div class="share">
      <span class="name">{name}</span>
      <IconButton
        icon={X}
        label={`Remove the share of ${name}`}
        onClick={() => change({ text: without(text.value, [section]) })}
      />
      <span>Asked</span>
      <Slider
        label={`Share of ${name}`}
        words={asked}
        value={percent ?? 0}
        min={0}
        max={100}
        step={1}
        onChange={set("percent")}
      />
      <span class="figure">{asked}</span>
      <span>Reached</span>
      <meter aria-label={`Reached share of ${name}`} value={reached ?? 0} max={100} />
      <span class="figure reached">{reached === undefined ? "–" : `${Math.round(reached)}%`}</span>
      <span>Clump</span>
      <Slider
        label={`Clump of ${name}`}
        words={across}
        value={clump ?? 1}
        min={1}
        max={LARGEST_CLUMP}
        step={1}
        onChange={set("clump")}
      />
      <span class="figure">{across}</span>
    </div>
  );
}
