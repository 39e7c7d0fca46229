/** All that decides what the playground shows. A setup is never changed, only replaced. */

export type Triple = [number, number, number];

export interface Setup {
  /** Which piece of work this is a version of. */
  id: string;
  /** The name of the rules file. */
  name: string;
  text: string;
  /** The person's own files. Without them, the rules lie among those of the gallery. */
  own: OwnFiles | null;
  /** The painted guide: rows of names, with "" where it is blank. */
  sketch: string[][] | null;
  /** A flat map ignores the depth. */
  size: Triple;
  wrap: boolean;
  /** Whether a world is only as high as the map, like a side view. */
  strip: boolean;
  seed: number;
  /** The regions that were rolled again, in order. */
  rolls: Roll[];
}

export interface OwnFiles {
  /** Changes whenever the files do. */
  id: string;
  blobs: Record<string, Blob>;
}

export interface Roll {
  region: number[];
  seed: number;
}

export const MAX_SIZE: Triple = [1024, 1024, 64];

/** Longer rules would make typing slow, so they are named by `from` like any other file. */
export const MAX_EDITED_BYTES = 100_000;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const newSeed = () => Math.floor(Math.random() * 100_000);

/** A setup for the rules `name`. Rules that are not TOML get a TOML file that builds on them. */
export function freshSetup(name: string, files: Record<string, Uint8Array>): Setup {
  const usual = { own: null, sketch: null, wrap: false, strip: false, seed: 1, rolls: [] };
  const setup = { ...usual, id: newId(), size: [40, 30, 4] as Triple };
  const bytes = files[name];
  if (/\.toml$/i.test(name) && bytes && bytes.length <= MAX_EDITED_BYTES) {
    return { ...setup, name, text: decodeText(bytes) };
  }
  let stem = name.replace(/\.[^./]*$/, "");
  while (`${stem}.toml` in files) stem += "-rules";
  const from = JSON.stringify(name.slice(folderOf(name).length));
  const text = `# Add weights, shares, pins and constraints below.\nfrom = ${from}\n`;
  return { ...setup, name: `${stem}.toml`, text };
}

/** Text as the editor holds it. Like the library, it knows UTF-16 by its byte order mark. */
function decodeText(bytes: Uint8Array) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** The start of a path, up to and with its last slash. */
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export const titleOf = ({ name }: Setup) =>
  name.slice(folderOf(name).length).replace(/\.toml$/i, "");
