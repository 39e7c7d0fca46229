/** The painted guide as a file. */

/** Its name, beside the rules. */
export const SKETCH_FILE = "painted-guide.csv";

export function sketchCsv(sketch: string[][]) {
  const field = (name: string) => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
  return sketch.map((row) => `${row.map(field).join()}\n`).join("");
}
