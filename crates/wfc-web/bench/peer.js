// peer.js SAMPLE SIDE SEEDS times us and the npm package wavefunctioncollapse on the same task: from
// a sample to the pixels of a wrapped map, with 3x3 patterns in all 8 poses. It starts again after
// a contradiction, as its users do.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { OverlappingModel } from "wavefunctioncollapse";
import { init, Model } from "wfc-kit";
import { meanTime } from "./timing.js";

const [path, side, seeds] = [process.argv[2], ...process.argv.slice(3).map(Number)];
const file = readFileSync(path);
await init();

const ours = meanTime(seeds, (seed) => {
  const model = Model.load("sample.png", { "sample.png": file });
  const level = model.generate({ size: [side, side], wrap: true, seed });
  level.picture();
  level.free();
  model.free();
});

const { data, width, height } = PNG.sync.read(file);
let [maps, attempts] = [0, 0];
const theirs = meanTime(seeds, () => {
  const model = new OverlappingModel(data, width, height, 3, side, side, true, true, 8);
  do attempts++;
  while (!model.generate());
  model.graphics();
  maps++;
});
console.log(JSON.stringify({ ours, theirs, attempts: attempts / maps }));
