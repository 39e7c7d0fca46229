/** All that is worked out away from the page. Each call brings its setup, so a worker can be replaced at any time. */

import { expose, transfer } from "comlink";
import { formats, init, WfcError } from "wfc-kit";
import type { Setup } from "../state/setup";
import type { View } from "../state/store";
import { type Corner, command, exported, sources } from "./exporting";
import { imported } from "./importing";
import { filesOf, Project } from "./project";
import type { Attempt } from "./results";
import { frameOf, mapOf, momentOf, partOf, rulesOf } from "./views";

let last: { key: string; project: Project } | undefined;

/** The project of a setup. The last is kept, with its world and its watched solve. */
async function projectOf(setup: Setup) {
  const key = JSON.stringify(setup);
  if (last?.key !== key) {
    const project = new Project(setup, await filesOf(setup));
    last?.project.free();
    last = { key, project };
  }
  return last.project;
}

const calls = {
  init,
  formats,
  import: imported,

  async show(setup: Setup, view: View, watched: number): Promise<Attempt> {
    const attempt: Attempt = {};
    try {
      const project = await projectOf(setup);
      attempt.rules = rulesOf(project);
      attempt.frame = frameOf(project, view === "world" ? project.partSize : project.size);
      if (view === "map")
        attempt.map = await mapOf(project, (progress) => postMessage({ progress }));
      if (view === "watch") attempt.map = await momentOf(project, watched);
    } catch (error) {
      if (!(error instanceof WfcError)) throw error;
      attempt.failure = { ...error, message: error.message };
    }
    return transfer(attempt, attempt.map ? [attempt.map.bitmap] : []);
  },

  async part(setup: Setup, column: number, row: number) {
    const bitmap = await partOf(await projectOf(setup), column, row);
    return transfer(bitmap, [bitmap]);
  },

  async preview(setup: Setup) {
    const { bitmap } = await mapOf(await projectOf(setup));
    return transfer(bitmap, [bitmap]);
  },

  export: async (setup: Setup, corner: Corner, format: string) =>
    exported(await projectOf(setup), corner, format),
  sources: async (setup: Setup) => sources(await projectOf(setup)),
  command: async (setup: Setup, corner: Corner) => command(await projectOf(setup), corner),
};

export type Calls = typeof calls;

expose(calls);
