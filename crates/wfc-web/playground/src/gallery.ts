/** The rules in `examples/`, which are built into the site. */

import { freshSetup, type Setup } from "./state/setup";

const FOLDER = "../../../../examples/";
const inlined = import.meta.glob<string>(
  ["../../../../examples/**/*.{toml,xml,png,vox,csv,tsx,tmx}", "!**/Cargo.toml"],
  { query: "?url&inline", import: "default", eager: true },
);

function decode(dataUrl: string) {
  return Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(",") + 1)), (byte) =>
    byte.charCodeAt(0),
  );
}

export const galleryFiles: Record<string, Uint8Array> = Object.fromEntries(
  Object.entries(inlined).map(([path, url]) => [path.slice(FOLDER.length), decode(url)]),
);

type Showing = Partial<Setup> & { about?: string };

/** How some of them are best shown, in the gallery's order. The rest follow. */
const SHOWINGS: Record<string, Showing> = {
  "coast.toml": { about: "Beaches, woods and roads, from edge labels", size: [48, 36, 1], seed: 7 },
  "overworld.toml": { about: "Shares, a river, short roads and a second layer", size: [64, 48, 1] },
  "dungeon.toml": { about: "Rooms and corridors", seed: 6 },
  "lair.toml": { about: "A dungeon with big pieces and a boss room", size: [64, 48, 1] },
  "island.toml": { about: "Hexagons, from neighbour lists", size: [28, 24, 1], seed: 7 },
  "castle.toml": { about: "Cubes with voxel art", size: [14, 14, 5] },
  "terrain.toml": { about: "Hills seen from the side", size: [48, 20, 1], seed: 2, strip: true },
  "pipes.xml": { about: "A tile set XML, wrapped", size: [32, 24, 1], wrap: true },
  "lagoon.png": { about: "One small picture as the only rule", size: [96, 72, 1] },
};

const onTop = Object.keys(galleryFiles).filter((name) => !name.includes("/"));
const rules = [...Object.keys(SHOWINGS), ...onTop.filter((name) => name.endsWith(".toml"))];

export const gallery = [...new Set(rules)]
  .filter((name) => name in galleryFiles)
  .map((name) => {
    const { about = "", ...showing } = SHOWINGS[name] ?? {};
    const open = (): Setup => ({ ...freshSetup(name, galleryFiles), ...showing });
    return { name, about, open };
  });
