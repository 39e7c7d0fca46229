//! The repeating map that a world starts from.

use wfc_core::grid::Topology;
use wfc_core::{Settings, WfcError};

use crate::WorldError;
use crate::recipe::Recipe;
use crate::region::{Patch, Region};

/// Periods to try, large first: a small background can be so rigid that no block can change it.
/// Between them they are multiples of every number up to 16.
const FLAT_PERIODS: [u32; 8] = [96, 90, 70, 66, 52, 24, 12, 4];
const CUBE_PERIODS: [u32; 8] = [32, 30, 28, 36, 26, 22, 12, 4];

/// The work that one period may take, for each of its cells.
const BUDGET: u64 = 6_000;

#[derive(Debug)]
pub(crate) struct Background(Patch);

impl Background {
    pub(crate) fn find(recipe: &Recipe) -> Result<Self, WorldError> {
        let bounds = recipe.layout.bounds;
        let periods = if recipe.topology == Topology::Cube { CUBE_PERIODS } else { FLAT_PERIODS };
        let solve = |period: u32| -> Result<Self, WfcError> {
            let region =
                Region { origin: [0; 3], size: bounds.map(|bound| bound.unwrap_or(period)) };
            let shape = region.shape(recipe.topology)?.wrapped(bounds.map(|bound| bound.is_none()));
            let work_budget = Some(BUDGET * region.volume() as u64);
            let settings =
                Settings { work_budget, ..Settings::seeded(recipe.seed_for([period.into()])) };
            let map = recipe.solver((region, shape?), None, [], settings)?.run()?;
            Ok(Self(Patch { region, tiles: map.tiles().to_vec() }))
        };
        match solve(periods[0]) {
            Err(first @ (WfcError::Impossible(_) | WfcError::UnresolvableConflicts(_))) => {
                let mut later = periods[1..].iter().filter(|_| bounds.contains(&None));
                later.find_map(|&period| solve(period).ok()).ok_or(WorldError::NoBackground(first))
            }
            outcome => Ok(outcome?),
        }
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
