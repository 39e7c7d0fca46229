// solve.js RULES WxHxD SEEDS prints the mean milliseconds of a map.

import { init, Model } from "wfc-kit";
import { meanTime } from "./timing.js";

const [rules, sides, seeds] = process.argv.slice(2);
await init();
const [model, size] = [await Model.read(rules), sides.split("x").map(Number)];
console.log(meanTime(Number(seeds), (seed) => model.generate({ size, seed }).free()));
