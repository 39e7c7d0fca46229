/** Keeps work in the browser's own database. */

import { effect } from "@preact/signals";
import * as database from "idb-keyval";
import type { Setup } from "./setup";
import { notice, setup, touched } from "./store";

const CURRENT = "current";
const WORK = "work ";
const FILES = "files ";

/** A setup with only the id of its files, which are large and so are stored once. */
export interface Saved {
  setup: Setup;
  filesId: string | undefined;
  time: number;
}

const storedFiles = new Set<string>();

function saved(work: Setup): Saved {
  return { setup: { ...work, own: null }, filesId: work.own?.id, time: Date.now() };
}

export async function restored({ setup, filesId }: Saved): Promise<Setup> {
  if (!filesId) return setup;
  storedFiles.add(filesId);
  return { ...setup, own: { id: filesId, blobs: (await database.get(FILES + filesId)) ?? {} } };
}

async function save(work: Setup) {
  const entries: [string, unknown][] = [[CURRENT, saved(work)]];
  if (touched.has(work.id) || work.own) entries.push([WORK + work.id, saved(work)]);
  if (work.own && !storedFiles.has(work.own.id))
    entries.push([FILES + work.own.id, work.own.blobs]);
  await database.setMany(entries);
  if (work.own) storedFiles.add(work.own.id);
}

function warn(error: unknown) {
  notice.value = `This browser cannot keep your work (${error}). Export it before you leave.`;
}

/** Brings back what was open last, and saves every change from now on. */
export async function keepWork() {
  try {
    const last = await database.get<Saved>(CURRENT);
    if (last) setup.value = await restored(last);
  } catch (error) {
    warn(error);
  }
  effect(() => void save(setup.value).catch(warn));
}

async function keysFrom(start: string) {
  return (await database.keys<string>()).filter((key) => key.startsWith(start));
}

/** Every piece of work that was changed or brought in, the latest first. */
export async function savedWorks() {
  const works = await database.getMany<Saved>(await keysFrom(WORK));
  return works.filter((work) => work !== undefined).sort((one, other) => other.time - one.time);
}

/** Deletes a piece of work, and the files that no other needs. */
export async function forget({ setup: { id } }: Saved) {
  touched.delete(id);
  await database.del(WORK + id);
  const needed = [setup.value.own?.id, ...(await savedWorks()).map((work) => work.filesId)];
  const unused = (await keysFrom(FILES)).filter((key) => !needed.includes(key.slice(FILES.length)));
  for (const key of unused) storedFiles.delete(key.slice(FILES.length));
  await database.delMany(unused);
}
