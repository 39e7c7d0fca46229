//! The repeating map that a world starts from.

use wfc_core::grid::{Region, Topology};
use wfc_core::tiles::TileId;
use wfc_core::{Settings, Solver, WfcError};
use wfc_repair::LayeredRepair;

use crate::WorldError;
use crate::patch::Patch;
use crate::recipe::Recipe;

/// Periods to try, large first: a small background can be so rigid that no block can change it.
/// Between them they are multiples of every number up to 16.
const FLAT_PERIODS: [u32; 8] = [96, 90, 70, 66, 52, 24, 12, 4];
const CUBE_PERIODS: [u32; 8] = [32, 30, 28, 36, 26, 22, 12, 4];

/// The work that one period may take, for each of its cells.
const BUDGET: u64 = 6_000;

/// Blocks keep the background's large shapes, such as seas or the height of the ground. So rules
/// that are quick to solve get a multiple of the first period, with up to this many cells.
const ROOMY_CELLS: u64 = 100_000;
const ROOMY_BUDGET: u64 = 10;
const ROOMY_TILES: usize = 512;

/// A bounded axis longer than this is too costly to span without need.
const LONG: u32 = 512;

#[derive(Debug)]
pub(crate) struct Background(Patch);

impl Background {
    pub(crate) fn find(recipe: &Recipe) -> Result<Self, WorldError> {
        if let Some(footing) = &recipe.footing {
            return Self::empty(recipe, footing.empty());
        }
        let bounds = spanned(recipe);
        let repeats = bounds.contains(&None);
        let [first, later @ ..] =
            if recipe.topology == Topology::Cube { CUBE_PERIODS } else { FLAT_PERIODS };

        let is_roomy = |&period: &u32| {
            let sides = bounds.iter().map(|bound| u64::from(bound.unwrap_or(period)));
            sides.fold(1, u64::saturating_mul) <= ROOMY_CELLS
        };
        if repeats
            && recipe.rules.tile_count() <= ROOMY_TILES
            && let Some(period) = (2..).map(|times| times * first).take_while(is_roomy).last()
            && let Ok(background) = Self::solve(recipe, period, ROOMY_BUDGET)
        {
            return Ok(background);
        }
        match Self::solve(recipe, first, BUDGET) {
            Err(error @ (WfcError::Impossible(_) | WfcError::UnresolvableConflicts(_)))
                if repeats =>
            {
                later
                    .into_iter()
                    .find_map(|period| Self::solve(recipe, period, BUDGET).ok())
                    .ok_or(WorldError::NoBackground(error))
            }
            outcome => Ok(outcome?),
        }
    }

    /// Only the empty tile of an upper layer is sure to fit whatever is under it.
    fn empty(recipe: &Recipe, empty: TileId) -> Result<Self, WorldError> {
        let rules = &recipe.rules;
        let borders = recipe.borders.iter().map(|(_, tiles)| tiles);
        let mut held = borders.chain(recipe.strata.iter().map(|stratum| &stratum.tiles));
        if held.all(|tiles| tiles.contains(empty))
            && rules.compass().sides().all(|side| rules.allows(empty, side, empty))
        {
            return Ok(Self(Patch { region: Region::of_size([1; 3]), tiles: vec![empty] }));
        }
        let name = rules.name(empty);
        Err(WorldError::Rules(format!("an upper layer must allow {name} in all its cells at once")))
    }

    fn solve(recipe: &Recipe, period: u32, work_per_cell: u64) -> Result<Self, WfcError> {
        let bounds = spanned(recipe);
        let region = Region::of_size(bounds.map(|bound| bound.unwrap_or(period)));
        let shape = region.shape(recipe.topology)?.wrapped(bounds.map(|bound| bound.is_none()))?;
        let work_budget = Some(work_per_cell * region.volume() as u64);
        let settings =
            Settings { work_budget, ..Settings::seeded(recipe.seed_for([period.into()])) };
        Solver::check_memory(shape.volume() as u64, &recipe.rules, settings.memory_limit)?;
        let mut problem = recipe.bare_problem(region, shape.into());
        // Defaults keep out what no block could remove, such as a wall with no end.
        problem.biases.extend(recipe.biases.iter().filter(|bias| bias.is_optional()).cloned());
        let map = Solver::from_problem(problem, settings, LayeredRepair::new())?.run()?;
        Ok(Self(Patch { region, tiles: map.tiles().to_vec() }))
    }

    /// The background's tiles in a region.
    pub(crate) fn patch(&self, region: Region) -> Patch {
        let [width, height, depth] = self.0.region.size.map(i64::from);
        let mut tiles = Vec::with_capacity(region.volume());
        for [x, y, z] in region.rows() {
            let row = (z.rem_euclid(depth) * height + y.rem_euclid(height)) * width;
            let row = &self.0.tiles[row as usize..][..width as usize];
            let (mut start, end) =
                (x.rem_euclid(width) as usize, tiles.len() + region.size[0] as usize);
            while tiles.len() < end {
                tiles.extend_from_slice(&row[start..row.len().min(start + end - tiles.len())]);
                start = 0;
            }
        }
        Patch { region, tiles }
    }
}

/// The length of each axis that the background spans. It repeats along the others: those that are
/// endless, or long with nothing held at their ends.
fn spanned(recipe: &Recipe) -> [Option<u32>; 3] {
    [0, 1, 2].map(|axis| {
        let is_held =
            recipe.borders.iter().any(|(side, _)| recipe.beyond([0; 3], *side)[axis] != 0)
                || recipe.strata.iter().any(|stratum| stratum.axis.index() == axis);
        recipe.layout.bounds[axis].filter(|&length| is_held || length <= LONG)
    })
}
