/** Makes a setup of someone's files. This runs in the worker. */

import { unzipSync } from "fflate";
import { checkFileSize, Model, WfcError } from "wfc-kit";
import { folderOf, freshSetup, newId, type Setup } from "../state/setup";
import { plainPath } from "./exporting";
import { consume, contentsOf, filesOf } from "./project";

type Contents = Record<string, Uint8Array>;

/** Among several files, the rules are of the first kind here that any is. The rest is their art. */
const KINDS = [
  /\.toml$/i,
  /\.(ldtk|tmx|tmj)$/i,
  /\.(tsx|tsj)$/i,
  /\.xml$/i,
  /\.json$/i,
  /\.vox$/i,
  /./,
];

const baseName = (path: string) => path.slice(folderOf(path).length);

/** Files that the rules in hand name are added to them. Any others become new work. */
export async function imported(blobs: Record<string, Blob>, inHand: Setup): Promise<Setup> {
  const given = await read(blobs);
  const needed = needs(inHand.name, await filesOf(inHand)).filter((name) => name !== inHand.name);
  const all = Object.entries(await contentsOf(inHand.own));
  const kept = Object.fromEntries(all.filter(([name]) => inHand.own || needed.includes(name)));
  const isArt = (name: string) => needed.some((path) => baseName(path) === baseName(name));
  if (Object.keys(given).length > 0 && Object.keys(given).every(isArt)) {
    return checked(inHand, { ...kept, ...placed(given, needed) });
  }

  const name = rulesAmong(given);
  // A new version of the rules in hand keeps their art.
  let files = name === inHand.name ? { ...kept, ...given } : given;
  // Files picked one by one lose their folders, so each goes where the rules look for it.
  for (let count = 0; count !== Object.keys(files).length; ) {
    count = Object.keys(files).length;
    files = { ...placed(given, needs(name, files)), ...files };
  }
  // The library's word on the file itself comes before any on the TOML that builds on it.
  Model.load(name, files).free();
  return checked(freshSetup(name, files), files);
}

async function read(blobs: Record<string, Blob>) {
  const files: Contents = {};
  let total = 0;
  const count = (name: string, bytes: number) => {
    total += bytes;
    checkFileSize(name, total);
    return !name.endsWith("/") && !/(^|\/)(\.[^./]|__MACOSX)/.test(name);
  };
  for (const [name, blob] of Object.entries(blobs)) {
    if (!count(name, blob.size)) continue;
    const bytes = new Uint8Array(await blob.arrayBuffer());
    if (!/\.zip$/i.test(name)) files[name] = bytes;
    else
      Object.assign(
        files,
        unzipSync(bytes, { filter: (file) => count(file.name, file.originalSize) }),
      );
  }
  return files;
}

function rulesAmong(files: Contents) {
  const depth = (name: string) => name.split("/").length;
  const names = Object.keys(files).sort((one, other) => depth(one) - depth(other));
  const ofKind = KINDS.map((kind) => names.filter((name) => kind.test(name)));
  const candidates = ofKind.find((some) => some.length > 0)?.slice(0, 16) ?? [];
  // Of several, the one wanted is not one that another builds on.
  const parts = candidates.flatMap((name) => needs(name, files).filter((part) => part !== name));
  const name = candidates.find((name) => !parts.includes(name)) ?? candidates[0];
  if (!name) throw new Error("There are no files in this.");
  return name;
}

/** The files that some rules are known to need. */
function needs(name: string, files: Parameters<typeof Model.load>[1]) {
  try {
    return consume(Model.load(name, files), (model) => model.files.map(plainPath));
  } catch (error) {
    if (!(error instanceof WfcError)) throw error;
    return error.missing ? [plainPath(error.missing)] : [];
  }
}

/** The given files that have the base name of a needed path, under that path. */
function placed(given: Contents, needed: string[]): Contents {
  const byBase = new Map(Object.entries(given).map(([name, bytes]) => [baseName(name), bytes]));
  const found = needed.map((path) => [path, given[path] ?? byBase.get(baseName(path))]);
  return Object.fromEntries(found.filter(([, bytes]) => bytes));
}

/** The setup with these files, unless they break it. Art may still be missing, and come later. */
async function checked(setup: Setup, files: Contents): Promise<Setup> {
  const blobs = Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes as BlobPart])]);
  const next = { ...setup, own: { id: newId(), blobs: Object.fromEntries(blobs) } };
  try {
    consume(Model.load(next.name, await filesOf(next)), (model) => model.tilePicture(0));
  } catch (error) {
    if (!(error instanceof WfcError && error.missing)) throw error;
  }
  return next;
}
