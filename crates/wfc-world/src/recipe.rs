//! All that defines a world, and how it restricts one region.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_core::grid::{Axis, CellId, Grid, Shape, Side, Topology};
use wfc_core::tiles::{Restriction, Rules, TileGroup, TileId};
use wfc_core::{CellWeights, Settings, Solver, WfcError};
use wfc_repair::LayeredRepair;

use crate::layout::Layout;
use crate::region::{Patch, Region, WorldPosition};

pub(crate) type Biome = Arc<dyn Fn(WorldPosition, TileId) -> f64 + Send + Sync>;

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
    pub(crate) strata: Vec<(Axis, Range<u32>, TileGroup)>,
    /// By chunk.
    pub(crate) landmarks: FxHashMap<WorldPosition, Vec<Landmark>>,
    pub(crate) biome: Option<Biome>,
}

impl Recipe {
    pub(crate) fn landmarks_in(&self, region: Region) -> impl Iterator<Item = &Landmark> {
        let chunks = (!self.landmarks.is_empty()).then(|| self.layout.chunks(&region));
        let nearby = chunks.into_iter().flatten().filter_map(|chunk| self.landmarks.get(&chunk));
        nearby.flatten().filter(move |landmark| region.index_of(landmark.position).is_some())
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

    /// A solver for a region, held to the world's borders and strata, to the `pins`, and to the
    /// tiles that `around` has just outside it.
    pub(crate) fn solver(
        &self,
        (region, shape): (Region, Shape),
        around: Option<&Patch>,
        pins: impl IntoIterator<Item = Restriction>,
        settings: Settings,
    ) -> Result<Solver, WfcError> {
        Solver::check_memory(shape.volume() as u64, &self.rules, settings.memory_limit)?;
        let grid = Grid::from(shape);
        let mut restrictions = self.edges(region, &grid, around);
        for (axis, levels, tiles) in &self.strata {
            let mut ranges = [0, 1, 2].map(|axis| region.range(axis));
            ranges[axis.index()] = levels.start.into()..levels.end.into();
            let positions = region.overlap(&Region::spanning(ranges)).positions();
            let cells = positions.filter_map(|position| region.index_of(position).map(CellId::new));
            let label = format!("the stratum at {axis} {}..{}", levels.start, levels.end);
            restrictions.push(Restriction::new(cells, tiles.clone()).labelled(label));
        }
        restrictions.extend(pins);

        let mut solver = Solver::new(&grid, self.rules.clone(), settings, LayeredRepair::new())?;
        match around {
            Some(_) => solver.restrict_deferred(restrictions)?,
            None => solver.restrict(restrictions)?,
        }
        if let (Some(biome), Some(_)) = (self.biome.clone(), around) {
            solver.constrain(CellWeights::new(move |cell, tile| {
                grid.position(cell).map_or(1.0, |local| biome(region.world_position(local), tile))
            }))?;
        }
        Ok(solver)
    }

    /// What the cells on a region's faces may hold, given what lies beyond.
    fn edges(&self, region: Region, grid: &Grid, around: Option<&Patch>) -> Vec<Restriction> {
        let compass = grid.compass();
        let mut on_border = vec![Vec::new(); compass.side_count()];
        // Cells that face the same row of allowed tiles share one restriction.
        let mut facing = BTreeMap::<usize, (TileId, Side, Vec<CellId>)>::new();
        for (cell, position) in faces(region, self.topology) {
            for side in compass.sides().filter(|&side| grid.neighbour(cell, side).is_none()) {
                match around.and_then(|around| around.get(self.beyond(position, side))) {
                    None => on_border[side.index()].push(cell),
                    Some(tile) => {
                        let back = compass.opposite(side);
                        let row = facing.entry(self.rules.row_index(tile, back));
                        row.or_insert((tile, back, Vec::new())).2.push(cell);
                    }
                }
            }
        }
        let borders = self.borders.iter().map(|(side, tiles)| {
            let cells = on_border[side.index()].iter().copied();
            Restriction::new(cells, tiles.clone())
                .labelled(format!("the {} border", compass.name(*side)))
        });
        let rims = facing.into_values().map(|(tile, side, cells)| {
            let tiles: TileGroup = self.rules.neighbours(tile, side).collect();
            Restriction::new(cells, tiles).labelled("a neighbouring tile")
        });
        borders.chain(rims).collect()
    }
}

/// The cells on the outside of a region.
fn faces(region: Region, topology: Topology) -> impl Iterator<Item = (CellId, WorldPosition)> {
    let width = region.size[0] as usize;
    region.rows().enumerate().flat_map(move |(row, start)| {
        let is_end = |axis: usize| {
            start[axis] == region.origin[axis] || start[axis] + 1 == region.range(axis).end
        };
        let is_face = is_end(1) || topology == Topology::Cube && is_end(2);
        let xs = (0..width).step_by(if is_face { 1 } else { (width - 1).max(1) });
        xs.map(move |x| (CellId::new(row * width + x), [start[0] + x as i64, start[1], start[2]]))
    })
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Recipe");
        fields.field("seed", &self.seed).field("layout", &self.layout).finish_non_exhaustive()
    }
}
