//! Mending where maps that grew apart meet.

use std::collections::BTreeMap;

use wfc_core::grid::{Axis, CellId, GridError, Rings, Topology};
use wfc_core::tiles::{Map, Restriction, TileId};
use wfc_core::{Settings, Solver, WfcError, illegal_pairs};
use wfc_repair::LayeredRepair;

use crate::region::{Patch, Region, WorldPosition};
use crate::{World, WorldError};

/// A valid map, and what it took to make it so.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mended {
    /// The map.
    pub map: Map,
    /// Its cells that changed, in order.
    pub changed: Vec<CellId>,
}

/// Mends a map's illegal pairs, changing cells at most `margin` steps from one of them.
///
/// # Errors
/// [`WorldError::Seam`] names the cells in conflict.
pub fn mend(map: &Map, margin: usize, seed: u64) -> Result<Mended, WorldError> {
    let conflicts = illegal_pairs(map).flat_map(|pair| [pair.cell, pair.neighbour]).collect();
    let solver =
        Solver::new(map.grid(), map.rules().clone(), Settings::seeded(seed), LayeredRepair::new());
    mend_with(solver, map, conflicts, margin)
}

/// Lays `second` after `first` along an axis, and [mends](mend) the seam.
///
/// # Errors
/// When the maps differ in kind, in [tiles](Map::with_rules) or in size across the axis, and like [`mend`].
pub fn join(
    first: &Map,
    second: &Map,
    axis: Axis,
    margin: usize,
    seed: u64,
) -> Result<Mended, WorldError> {
    let shape_of = |map: &Map| map.grid().shape().copied().ok_or(GridError::NoCoordinates);
    let (near, far, along) = (shape_of(first)?, shape_of(second)?, axis.index());
    let mut whole = Region { origin: [0; 3], size: near.size() };
    let mut later = whole;
    (later.origin[along], later.size[along]) = (near.size()[along].into(), far.size()[along]);
    whole.size[along] += far.size()[along];
    check_fills(first, Region { size: near.size(), ..whole }, near.topology())?;
    check_fills(second, later, near.topology())?;
    let second = second.with_rules(first.rules().clone()).map_err(WfcError::from)?;

    let shape = whole.shape(near.topology())?;
    let mut patch = Patch { region: whole, tiles: vec![TileId::default(); shape.volume()] };
    patch.paint(&Region { size: near.size(), ..whole }, first.tiles());
    patch.paint(&later, second.tiles());
    let wrap = [0, 1, 2].map(|axis| axis != along && near.wrap()[axis] && far.wrap()[axis]);
    let map = Map::new(shape.wrapped(wrap)?, first.rules().clone(), patch.tiles);
    mend(&map.map_err(WfcError::from)?, margin, seed)
}

impl World {
    /// A chunk that fits beside neighbours which a player has edited. They are given with their
    /// chunk coordinates, and do not change; the world's own chunks stand on the other sides.
    ///
    /// The result differs from [`chunk`](Self::chunk) at most `margin` steps from a cell that did
    /// not fit.
    ///
    /// # Errors
    /// When a neighbour is not the size of its chunk or has [other tiles](Map::with_rules), and
    /// like [`chunk`](Self::chunk) and [`mend`].
    pub fn chunk_against(
        &self,
        chunk: WorldPosition,
        neighbours: &[(WorldPosition, &Map)],
        margin: usize,
    ) -> Result<Mended, WorldError> {
        let (recipe, region, own) =
            (&self.blocks.recipe, self.chunk_region(chunk)?, self.chunk(chunk)?);
        let mut around = self.patch(self.layout().with_rim(&region));
        for &(position, map) in neighbours.iter().filter(|(position, _)| *position != chunk) {
            let theirs = self.chunk_region(position)?;
            check_fills(map, theirs, recipe.topology)?;
            let map = map.with_rules(recipe.rules.clone()).map_err(WfcError::from)?;
            around.paint(&theirs, map.tiles());
        }
        let clashes = |&(cell, position): &(CellId, WorldPosition)| {
            recipe.rules.compass().sides().any(|side| {
                let beside = around.get(recipe.beyond(position, side));
                beside.is_some_and(|beside| {
                    !recipe.rules.allows(own.tiles()[cell.index()], side, beside)
                })
            })
        };
        let conflicts =
            own.grid().cells().zip(region.positions()).filter(clashes).map(|pair| pair.0);
        let pins = recipe.landmarks_in(region).map(|landmark| landmark.pin_in(&region));
        let settings = Settings::seeded(recipe.seed_for(chunk));
        let solver =
            recipe.solver((region, region.shape(recipe.topology)?), Some(&around), pins, settings);
        mend_with(solver, &own, conflicts.collect(), margin)
    }
}

fn check_fills(map: &Map, region: Region, topology: Topology) -> Result<(), WorldError> {
    let expected = region.shape(topology)?;
    let found = map.grid().shape().map(|shape| (shape.topology(), shape.size()));
    if found == Some((expected.topology(), expected.size()))
        && map.tiles().len() == expected.volume()
    {
        Ok(())
    } else {
        Err(WorldError::Mismatch { expected })
    }
}

fn mend_with(
    solver: Result<Solver, WfcError>,
    map: &Map,
    mut conflicts: Vec<CellId>,
    margin: usize,
) -> Result<Mended, WorldError> {
    conflicts.sort_unstable();
    conflicts.dedup();
    let (grid, mut free) = (map.grid(), Rings::default());
    free.start(grid, conflicts.iter().copied());
    free.grow(grid, margin, |_| true);
    let mut kept = BTreeMap::<TileId, Vec<CellId>>::new();
    for (cell, &tile) in grid.cells().zip(map.tiles()).filter(|(cell, _)| !free.contains(*cell)) {
        kept.entry(tile).or_default().push(cell);
    }
    let hold = |(tile, cells): (TileId, Vec<CellId>)| {
        Restriction::new(cells, tile)
            .labelled(format!("{} beyond the margin", map.rules().name(tile)))
    };
    let mended = solver.and_then(|mut solver| {
        solver.restrict(kept.into_iter().map(hold))?;
        solver.load(map)?;
        Ok(Mended { changed: solver.resolve_conflicts()?, map: solver.map()? })
    });
    mended.map_err(|cause| {
        let mut places: Vec<_> =
            conflicts.iter().take(8).map(|&cell| grid.describe(cell)).collect();
        places.extend((conflicts.len() > 8).then(|| format!("{} more", conflicts.len() - 8)));
        WorldError::Seam {
            places: places.join("; "),
            cells: conflicts,
            margin,
            cause: Box::new(cause),
        }
    })
}
