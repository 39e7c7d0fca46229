//! All that defines a world, and how it restricts one region.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_core::grid::{Axis, CellId, Grid, Region, Side, Topology, WorldPosition};
use wfc_core::tiles::{Footing, Map, Restriction, Rules, TileGroup};
use wfc_core::{Bias, Objective, Problem, WfcError};

use crate::layout::Layout;
use crate::patch::Patch;

/// The only tiles at some levels of a bounded axis.
#[derive(Clone, Debug)]
pub(crate) struct Stratum {
    pub(crate) axis: Axis,
    pub(crate) levels: Range<u32>,
    pub(crate) tiles: TileGroup,
}

#[derive(Clone, Debug)]
pub(crate) struct Landmark {
    pub(crate) position: WorldPosition,
    pub(crate) tiles: TileGroup,
}

impl Landmark {
    pub(crate) fn stands_in(&self, patch: &Patch) -> bool {
        patch.get(self.position).is_some_and(|tile| self.tiles.contains(tile))
    }

    pub(crate) fn pin_in(&self, region: &Region) -> Restriction {
        Restriction::new(region.index_of(self.position).map(CellId::new), self.tiles.clone())
    }
}

#[derive(Clone)]
pub(crate) struct Recipe {
    pub(crate) rules: Arc<Rules>,
    pub(crate) topology: Topology,
    pub(crate) seed: u64,
    pub(crate) layout: Layout,
    pub(crate) borders: Vec<(Side, TileGroup)>,
    pub(crate) strata: Vec<Stratum>,
    /// By chunk.
    pub(crate) landmarks: FxHashMap<WorldPosition, Vec<Landmark>>,
    pub(crate) biases: Vec<Box<dyn Bias>>,
    pub(crate) objectives: Vec<Box<dyn Objective>>,
    pub(crate) refine: Option<u32>,
    /// For an upper layer, what its tiles may stand on.
    pub(crate) footing: Option<Footing>,
}

impl Recipe {
    pub(crate) fn landmarks_in(&self, region: Region) -> impl Iterator<Item = &Landmark> {
        let chunks = (!self.landmarks.is_empty()).then(|| self.layout.chunks(&region));
        let nearby = chunks.into_iter().flatten().filter_map(|chunk| self.landmarks.get(&chunk));
        nearby.flatten().filter(move |landmark| region.contains(landmark.position))
    }

    /// How many passes make the world. The wide ones serve only landmarks.
    pub(crate) fn passes(&self) -> u8 {
        if self.landmarks.is_empty() { Layout::FIRST_WIDE_PASS } else { Layout::PASSES }
    }

    /// The position across `side`.
    pub(crate) fn beyond(&self, position: WorldPosition, side: Side) -> WorldPosition {
        let step = self.topology.step(position, side).unwrap_or_default();
        [0, 1, 2].map(|axis| position[axis] + step[axis])
    }

    /// A seed that depends on the world's and on each of `parts`.
    pub(crate) fn seed_for(&self, parts: impl IntoIterator<Item = i64>) -> u64 {
        let mix = |value: u64| {
            let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            value ^ value >> 31
        };
        parts.into_iter().fold(mix(self.seed), |seed, part| mix(seed ^ part as u64))
    }

    /// What the world's borders and strata ask of a region, which `grid` fills.
    pub(crate) fn bare_problem(&self, region: Region, grid: Grid) -> Problem {
        let mut restrictions = Vec::new();
        for (side, tiles) in &self.borders {
            let is_at_edge = |&cell: &CellId| {
                let position = grid.position(cell).map(|local| region.world_position(local));
                position.is_some_and(|position| !self.layout.contains(self.beyond(position, *side)))
            };
            let cells = grid.border(*side).into_iter().filter(is_at_edge);
            let label = format!("the {} border", grid.compass().name(*side));
            restrictions.push(Restriction::new(cells, tiles).labelled(label));
        }
        for Stratum { axis, levels, tiles } in &self.strata {
            let mut ranges = [0, 1, 2].map(|axis| region.range(axis));
            ranges[axis.index()] = levels.start.into()..levels.end.into();
            let cells = cells_of(&Region::spanning(ranges), &region);
            let label = format!("the stratum at {axis} {}..{}", levels.start, levels.end);
            restrictions.push(Restriction::new(cells, tiles).labelled(label));
        }
        let mut problem = Problem::new(grid, self.rules.clone());
        problem.placement.origin = region.origin;
        problem.restrictions = restrictions;
        problem.refine = self.refine;
        problem
    }

    /// A patch as a map, and what the world asks of it, landmarks aside.
    pub(crate) fn problem_of(&self, patch: Patch) -> Result<(Problem, Map), WfcError> {
        let grid = Grid::from(patch.region.shape(self.topology)?);
        let mut problem = self.bare_problem(patch.region, grid.clone());
        problem.biases = self.biases.clone();
        problem.objectives = self.objectives.clone();
        Ok((problem, Map::new(grid, self.rules.clone(), patch.tiles)?))
    }
}

/// The cells of `within` that `region` covers, in order.
pub(crate) fn cells_of(region: &Region, within: &Region) -> Vec<CellId> {
    let shared = region.overlap(within);
    let starts = shared.rows().filter_map(|row| within.index_of(row));
    starts.flat_map(|start| start..start + shared.size[0] as usize).map(CellId::new).collect()
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Recipe");
        fields.field("seed", &self.seed).field("layout", &self.layout).finish_non_exhaustive()
    }
}
