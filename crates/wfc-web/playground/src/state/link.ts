/** A gallery-based setup as a URL. It is in the fragment, so no server sees it. */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { MAX_SIZE, newId, type Setup } from "./setup";
import { notice, open } from "./store";

const START = "#setup=";
const MAX_UNPACKED_BYTES = 1 << 20;

export function linkTo({ id: _id, own: _own, ...shared }: Setup) {
  const packed = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(shared))), true));
  return new URL(START + packed.replaceAll("+", "-").replaceAll("/", "_"), location.href).href;
}

/** Opens the setup in the address, if there is one, as a piece of work of its own. */
export function followLink() {
  if (!location.hash.startsWith(START)) return;
  try {
    const packed = atob(
      location.hash.slice(START.length).replaceAll("-", "+").replaceAll("_", "/"),
    );
    const json = inflateSync(strToU8(packed, true), { out: new Uint8Array(MAX_UNPACKED_BYTES) });
    open(checked(JSON.parse(strFromU8(json))));
  } catch {
    notice.value = "This link is cut short or damaged, so your own work is shown.";
  }
  // A reload should find later changes, and not the link again.
  history.replaceState(null, "", location.pathname + location.search);
}

/** Anyone can write a link, so each field is made to be what the page expects. */
function checked({ name, text, sketch, size, wrap, strip, seed, rolls }: Setup): Setup {
  const side = (axis: 0 | 1 | 2) => Math.min(Math.max(size[axis] | 0, 1), MAX_SIZE[axis]);
  return {
    id: newId(),
    own: null,
    name: String(name),
    text: text.replace(/\r\n?/g, "\n"),
    sketch: sketch?.map((row) => row.map(String)) ?? null,
    size: [side(0), side(1), side(2)],
    wrap: Boolean(wrap),
    strip: Boolean(strip),
    seed: Number(seed),
    rolls: rolls.map((roll) => ({ region: roll.region.map(Number), seed: Number(roll.seed) })),
  };
}
