/** The plain data that goes in and comes out. Keys are named after the command's options. */

/** A whole number. Past 2^53 it must be a `bigint`. */
export type Whole = number | bigint;
/** `[x, y]` or `[x, y, z]`, from the top left. */
export type Position = readonly Whole[];
/** `[width, height]` or `[width, height, depth]`. */
export type Size = readonly number[];
/** `[x, y, width, height]` or `[x, y, z, width, height, depth]`. */
export type Box = readonly number[];
/** A position, and the tile, tag or colour that must stand there. */
export type Pin = readonly [at: Position, name: string];
/** The axes that wrap: `true` for all, or their letters, as in `"xy"`. */
export type Wrap = boolean | string;
/** The contents of files, by the names that the rules use for them. */
export type Files = Readonly<Record<string, Uint8Array | string>>;
/** Gives the bytes of a file, or rejects. */
export type Reader = (name: string) => Promise<Uint8Array>;

/** How to read rules. Each option is for some kinds of file. */
export interface ReadOptions {
  subset?: string;
  wang_set?: string;
  pattern_size?: number;
  symmetry?: number;
  ground?: boolean;
  wrap_sample?: boolean;
  layer?: string;
  fuse_layers?: boolean;
  more_examples?: readonly string[];
}

/** A constraint, such as `{ kind: "count", tiles: ["chest"], min: 7, max: 9 }`. */
export interface Constraint {
  kind: string;
  [key: string]: unknown;
}

/** What a map or a world should be like. A key may list names, as `"sea,shore"`. */
export interface Wishes {
  /** About how many percent of the map each name gets. */
  shares?: Readonly<Record<string, number>>;
  /** About how many cells across the patches of each name are. */
  clumps?: Readonly<Record<string, number>>;
  /** A factor on the weights of each name. */
  weights?: Readonly<Record<string, number>>;
  /** The name of a sketch among the files of the rules. */
  guide?: string;
  /** The tiles that colours of the guide stand for. */
  legend?: readonly (readonly [colour: string, names: readonly string[]])[];
}

/** What a map must hold beyond what its rules say. */
export interface Request extends Wishes {
  /** What should be as rare as the other demands allow. */
  minimise?: readonly string[];
  pins?: readonly Pin[];
  bans?: readonly string[];
  /** The name of a partly painted map among the files of the rules. */
  start?: string;
  constraints?: readonly Constraint[];
}

/** How to solve. */
export interface Solving {
  /** The same seed gives the same map, here and in the command. When absent one is drawn. */
  seed?: Whole;
  order?: "auto" | "entropy" | "fewest" | "scanline" | "outward";
  refine?: number;
  budget?: Whole;
  exact?: boolean;
  max_repair_layers?: number;
  memory_limit?: Whole;
}

/** One map to make. */
export interface MapOptions extends Request, Solving {
  size: Size;
  wrap?: Wrap;
}

/** Changes to a map. Without a region, its faults are mended and its gaps filled. */
export interface RepairOptions extends Request, Solving {
  /** A box to roll again, while all else stays. */
  region?: Box;
  keep?: readonly Box[];
  wrap?: Wrap;
}

/** An endless world. */
export interface WorldOptions extends Wishes {
  seed?: Whole;
  /** The length of each axis that ends. */
  bound?: { x?: number; y?: number; z?: number };
  pins?: readonly Pin[];
}

/** What `wfc check` knows of some rules. */
export interface Summary {
  topology: "square" | "hex" | "cube";
  /** The ground, then the layers over it. */
  layers: { name: string; tiles: TileSummary[]; tags: string[] }[];
  warnings: string[];
  /** All that the command prints. */
  report: string;
  /** The files that the rules and their art are made from. */
  files: string[];
}

/** A tile or variant, or a colour of an example picture. */
export interface TileSummary {
  name: string;
  /** The tile that it is a variant of, or else its own name. */
  base: string;
  /** The piece that it is a part of. */
  piece: string | null;
  /** What keeps it from standing anywhere, in sentences. */
  findings: string[];
}

/** How near a map came to its shares and guides. */
export interface Outcome {
  /** In percent. */
  shares: { tiles: string; asked: number; reached: number }[];
  /** The cells of a guide of the map's own size that hold something else. */
  gave_way: { position: [number, number, number]; text: string }[];
  /** A sentence for each wish that the rules put out of reach. */
  warnings: string[];
}

/** Red, green, blue and alpha for each pixel: `new ImageData(data, width)` takes it. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** Where cells lie in a picture, as x, y, x, y… in pixels. A cube's place is that of its floor. */
export interface Geometry {
  /** The middle of each cell, in cell order. */
  centres: Float32Array;
  /** The corners of a cell, from its middle. */
  outline: Float32Array;
}

/** A file in memory. */
export interface OutputFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** What sort of thing went wrong. */
export type ErrorKind =
  | "io"
  | "syntax"
  | "unknown_name"
  | "invalid"
  | "unsupported"
  | "too_large"
  | "would_lose_data"
  | "impossible"
  | "gave_up";

/** Why a call failed. */
export interface Failure {
  kind: ErrorKind;
  message: string;
  file: string | null;
  /** Counted from 1. */
  line: number | null;
  /** The file that could not be read, which the one at fault may only name. */
  missing: string | null;
  /** When there is no map: the cell that ran out of tiles, then those that led to it. */
  cells: [number, number, number][];
}
