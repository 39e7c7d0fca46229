/** Files and commands that carry the work out of the page. This runs in the worker. */

import { strToU8, zipSync } from "fflate";
import type { OutputFile } from "wfc-kit";
import { folderOf, titleOf } from "../state/setup";
import { consume, type Project } from "./project";

/** For a part of the world, its first cell. For the map, null. */
export type Corner = [number, number] | null;

const outputName = ({ setup }: Project, format: string) =>
  `${folderOf(setup.name)}${titleOf(setup)}-map.${format}`;

/** One file, or a zip if the format needs another beside it. */
export function exported(project: Project, corner: Corner, format: string): OutputFile {
  const level = corner ? project.world.window(corner, project.size) : project.level();
  const name = outputName(project, format);
  const files = consume(level, (level) => level.files(name));
  const named = files.map(({ name, bytes }) => ({
    name: name.slice(folderOf(name).length),
    bytes,
  }));
  const [first] = named;
  return first && named.length === 1 ? first : zip(`${first?.name}.zip`, named);
}

/** The rules, and each file that they need. */
export function sources({ setup, summary, files }: Project): OutputFile {
  const needed = summary.files.map(plainPath).flatMap((name) => {
    const contents = files[name];
    return contents
      ? { name, bytes: typeof contents === "string" ? strToU8(contents) : contents }
      : [];
  });
  return zip(`${titleOf(setup)}.zip`, needed);
}

/** A path without its `.` and `..` steps. */
export function plainPath(path: string) {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

function zip(name: string, files: { name: string; bytes: Uint8Array }[]): OutputFile {
  const bytes = zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes])));
  return { name, bytes: bytes as Uint8Array<ArrayBuffer> };
}

/** The command that writes the same picture. Each roll is a repair of the map so far. */
export function command(project: Project, corner: Corner) {
  const { model, setup } = project;
  const [picture, between] = [outputName(project, "png"), outputName(project, "json")];
  if (corner) return model.worldCommand(project.worldOptions, corner, project.size, picture);
  const after = (rolls: number) => (rolls === setup.rolls.length ? picture : between);
  const repairs = setup.rolls.map((roll, index) =>
    model.repairCommand(between, roll, after(index + 1)),
  );
  return [model.generateCommand(project.mapOptions, after(0)), ...repairs].join(" &&\n");
}
