/** What the worker hands back. */

import type { Failure, Geometry, Outcome, Picture, Summary } from "wfc-kit";
import type { Triple } from "../state/setup";

/** The panel lists no more tiles than this, and says so. */
export const MAX_SWATCHES = 200;

/** A tile with all its variants, or a piece with all its parts. */
export interface Swatch {
  name: string;
  layer: string;
  variants: number;
  findings: string[];
  picture: Picture | undefined;
}

export interface RulesResult {
  summary: Summary;
  swatches: Swatch[];
}

/** Where the cells of a map, or of each part of a world, lie. */
export interface Frame extends Geometry {
  size: Triple;
}

export interface MapResult {
  bitmap: ImageBitmap;
  /** The ground, as places in the summary's tiles. A watched solve has none. */
  cells?: Uint32Array;
  outcome?: Outcome;
  /** From 0 to 1. */
  progress: number;
  milliseconds?: number;
}

/** As much as could be worked out before a failure, if there was one. */
export interface Attempt {
  rules?: RulesResult;
  frame?: Frame;
  map?: MapResult;
  failure?: Failure;
}
