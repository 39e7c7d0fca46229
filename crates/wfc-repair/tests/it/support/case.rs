//! Random rules on random grids.
//!
//! Tiles fall into a few *kinds*, and tiles of one kind have the same neighbours. The oracle
//! reasons about kinds, so it can judge cases with thousands of tiles.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::{CellId, Grid, Side};
use wfc_repair::core::tiles::{Restriction, Rules, Tile, TileGroup, TileId, TileSet};
use wfc_repair::core::{Order, Recovery, Settings, Solver, WfcError};

use super::layout::Layout;

/// A set of kinds, one bit each.
pub(crate) type Kinds = u8;

pub(super) const KINDS: usize = 5;
const SIDES: usize = 6;
/// Asking about every pair is too slow above this many tiles, so they get edge labels.
const MOST_JUDGED: usize = 65;

const FEW: [usize; 5] = [1, 2, 3, 4, 5];
const AROUND_WORDS: [usize; 8] = [8, 9, 16, 17, 32, 33, 64, 65];
const AROUND_ARRAYS: [usize; 8] = [128, 129, 256, 257, 512, 513, 1024, 1025];
const WIDEST: [usize; 9] = [1792, 1793, 2816, 2817, 5120, 5121, 9216, 9217, 16_384];

#[derive(Clone, Debug)]
struct Recipe {
    layout: Layout,
    /// Whether every kind has many tiles. Otherwise all but one kind have a single tile.
    crowded: bool,
    /// For each side and kind, the kinds that may stand there; or else, its edge label.
    neighbours: Vec<[Kinds; KINDS]>,
    weights: Vec<f64>,
    limits: Vec<(usize, Kinds)>,
    settings: Settings,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) grid: Grid,
    pub(crate) rules: Arc<Rules>,
    pub(crate) settings: Settings,
    /// Cells restricted to some kinds.
    pub(super) limits: Vec<(CellId, Kinds)>,
    pub(super) kind_of: Vec<usize>,
    /// By side, kind and neighbouring kind.
    pub(super) fits: Vec<[[bool; KINDS]; KINDS]>,
}

fn recipes(side: u32) -> impl Strategy<Value = Recipe> {
    let kinds = || any::<[Kinds; KINDS]>();
    let denser = (kinds(), kinds()).prop_map(|(a, b)| std::array::from_fn(|at| a[at] | b[at]));
    // Rules that differ from "no two alike" in few pairs prune late, and so cause conflicts.
    let unlike = (kinds(), kinds(), kinds()).prop_map(|(a, b, c)| {
        std::array::from_fn(|at| !(1 << at) & !(a[at] & b[at] & c[at]) & 0b111)
    });
    let neighbours = prop_oneof![vec(kinds(), SIDES), vec(denser, SIDES), vec(unlike, SIDES)];
    let weights = vec(select(&[1.0, 1.0, 0.0, 0.25, 3.0, 20.0][..]), 7);
    let limits = vec((0..1000usize, 1..1u8 << KINDS), 0..3);
    let settings = (any::<u64>(), select(Order::ALL), any::<bool>()).prop_map(
        |(seed, order, exact_propagation)| Settings {
            order,
            exact_propagation,
            work_budget: Some(4000),
            ..Settings::seeded(seed)
        },
    );
    (Layout::up_to(side), any::<bool>(), neighbours, weights, limits, settings).prop_map(
        |(layout, crowded, neighbours, weights, limits, settings)| Recipe {
            layout,
            crowded,
            neighbours,
            weights,
            limits,
            settings,
        },
    )
}

fn for_cases(side: u32, tile_counts: &[usize], cases: u32, property: &impl Fn(&Case)) {
    for &tiles in tile_counts {
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(tiles as u64),
            failure_persistence: None,
            max_shrink_iters: 100,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&recipes(side), |recipe| {
            property(&Case::new(&recipe, tiles));
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("with {tiles} tiles: {failure}"));
    }
}

/// Cases of up to 9 cells, which brute force can solve, with up to 1,025 tiles.
pub(crate) fn for_small_cases(property: impl Fn(&Case)) {
    for_cases(3, &FEW, 150, &property);
    for_cases(3, &AROUND_WORDS, 50, &property);
    for_cases(3, &AROUND_ARRAYS, 12, &property);
}

/// Cases of up to 100 cells, which leave room for repair.
pub(crate) fn for_roomy_cases(property: impl Fn(&Case)) {
    for_cases(10, &FEW[2..], 100, &property);
    for_cases(10, &AROUND_WORDS, 12, &property);
    for_cases(6, &AROUND_ARRAYS, 2, &property);
}

/// A few small cases either side of each width beyond 1,024 tiles.
pub(crate) fn for_widest_cases(property: impl Fn(&Case)) {
    for_cases(3, &WIDEST, 3, &property);
}

impl Case {
    fn new(recipe: &Recipe, tiles: usize) -> Self {
        let grid = recipe.layout.grid();
        let compass = grid.compass();
        // The lone tiles are the last ones, next to the end of a word.
        let kind = |tile: usize| {
            if recipe.crowded { tile % KINDS } else { (tiles - 1 - tile).min(KINDS - 1) }
        };
        let kind_of: Vec<usize> = (0..tiles).map(kind).collect();
        let label = |side: Side, kind: usize| recipe.neighbours[side.index()][kind] % 2;
        let fit = |side: Side, a: usize, b: usize| {
            let back = compass.opposite(side);
            if tiles > MOST_JUDGED {
                return label(side, a) == label(back, b);
            }
            let (side, a, b) = (side, a, b).min((back, b, a));
            recipe.neighbours[side.index()][a] >> b & 1 == 1
        };

        let mut set = TileSet::with_compass(compass.clone());
        for (&kind, &weight) in kind_of.iter().zip(recipe.weights.iter().cycle()) {
            set.add_tile(compass.sides().map(|side| label(side, kind)), weight).unwrap();
        }
        let judge = |a: &Tile<u8>, side, b: &Tile<u8>| {
            fit(side, kind_of[a.id().index()], kind_of[b.id().index()])
        };
        let rules = if tiles > MOST_JUDGED { set.compile() } else { set.compile_with(&judge) };
        let table = |side| std::array::from_fn(|a| std::array::from_fn(|b| fit(side, a, b)));
        let limit =
            |&(cell, kinds): &(usize, Kinds)| (CellId::new(cell % grid.cell_count()), kinds);
        Self {
            rules: Arc::new(rules.unwrap()),
            settings: recipe.settings,
            limits: recipe.limits.iter().map(limit).collect(),
            fits: compass.sides().map(table).collect(),
            kind_of,
            grid,
        }
    }

    /// The tiles of some kinds.
    pub(crate) fn tiles_of(&self, kinds: Kinds) -> TileGroup {
        self.rules.tiles().filter(|&tile| self.kind(tile) & kinds != 0).collect()
    }

    pub(crate) fn kind(&self, tile: TileId) -> Kinds {
        1 << self.kind_of[tile.index()]
    }

    /// A number below `bound` that depends on the case's seed and on `salt`.
    pub(crate) fn pick(&self, salt: usize, bound: usize) -> usize {
        let mixed = (self.settings.seed ^ salt as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> 33) as usize % bound
    }

    pub(crate) fn pick_cell(&self, salt: usize) -> CellId {
        CellId::new(self.pick(salt, self.grid.cell_count()))
    }

    pub(crate) fn pick_tile(&self, salt: usize) -> TileId {
        TileId::new(self.pick(!salt, self.rules.tile_count()))
    }

    pub(crate) fn restrictions(&self) -> impl Iterator<Item = Restriction> {
        self.limits.iter().map(|&(cell, kinds)| Restriction::new([cell], self.tiles_of(kinds)))
    }

    /// A solver with the case's restrictions.
    pub(crate) fn solver_with(
        &self,
        settings: Settings,
        recovery: impl Recovery + 'static,
    ) -> Result<Solver, WfcError> {
        let mut solver = Solver::new(&self.grid, self.rules.clone(), settings, recovery)?;
        solver.restrict(self.restrictions())?;
        Ok(solver)
    }

    /// A repairing solver, unless the case is refused before the first step.
    pub(crate) fn solver(&self) -> Option<Solver> {
        self.solver_with(self.settings, LayeredRepair::new()).ok()
    }
}
