/** Reads and edits the `[[tables]]` of a rules file in place, so that comments and layout stay. */

import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { MAX_EDITED_BYTES } from "./setup";

type Range = [from: number, to: number];
type Value = string | number | number[];

export interface Section {
  /** The last word of its heading. */
  kind: string;
  range: Range;
  entries: Map<string, { value: unknown; range: Range }>;
}

export function sectionsOf(text: string): Section[] | null {
  if (text.length > 3 * MAX_EDITED_BYTES) return null;
  try {
    const { body } = parseTOML(text).body[0];
    return body.filter((node) => node.type === "TOMLTable").map(section);
  } catch {
    // The library says what is wrong with it.
    return null;
  }
}

function section(table: AST.TOMLTable): Section {
  const entries = table.body.map(({ key, value }) => {
    const entry = { value: getStaticTOMLValue(value), range: value.range };
    return [getStaticTOMLValue(key).join("."), entry] as const;
  });
  const kind = getStaticTOMLValue(table.key).at(-1) ?? "";
  return { kind, range: table.range, entries: new Map(entries) };
}

export const get = (section: Section | undefined, key: string) => section?.entries.get(key)?.value;

export function getNumber(section: Section | undefined, key: string) {
  const value = get(section, key);
  return typeof value === "number" ? value : undefined;
}

/** A name or a list of names, as a list. */
export const getNames = (section: Section, key: string) =>
  [get(section, key) ?? []].flat().map(String);

const written = (value: Value) =>
  Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value);

export function withValue(text: string, section: Section, key: string, value: Value) {
  const range = section.entries.get(key)?.range;
  if (range) return text.slice(0, range[0]) + written(value) + text.slice(range[1]);
  const end = lineEnd(text, section.range[1]);
  return `${text.slice(0, end)}\n${key} = ${written(value)}${text.slice(end)}`;
}

export function withSection(text: string, kind: string, entries: Record<string, Value>) {
  const lines = Object.entries(entries).map(([key, value]) => `${key} = ${written(value)}\n`);
  return `${text.trimEnd()}\n\n[[${kind}]]\n${lines.join("")}`;
}

/** Removes sections, given in the order of the text, each with the blank lines above it. */
export function without(text: string, sections: Section[]) {
  return sections.reduceRight(
    (rest, { range }) => rest.slice(0, range[0]).trimEnd() + rest.slice(lineEnd(rest, range[1])),
    text,
  );
}

function lineEnd(text: string, from: number) {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}
