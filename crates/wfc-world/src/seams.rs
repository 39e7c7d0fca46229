//! Mending where maps that grew apart meet.

use wfc_core::grid::{Axis, CellId, Grid, GridError, Region, Rings, Topology, WorldPosition};
use wfc_core::tiles::{Map, Restriction};
use wfc_core::{Problem, Settings, WfcError, illegal_pairs};
use wfc_repair::RegionSolver;

use crate::blocks::Blocks;
use crate::patch::Patch;
use crate::recipe::cells_of;
use crate::{World, WorldError};

/// The most cells that a message about a seam lists.
const LISTED: usize = 8;

/// A valid map, and what it took to make it so.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mended {
    /// The map.
    pub map: Map,
    /// Its cells that changed, in order.
    pub changed: Vec<CellId>,
}

impl Mended {
    /// `layers` are from the ground up, and there is at least one.
    fn of_layers(mut layers: Vec<Map>, mut changed: Vec<CellId>) -> Result<Self, WorldError> {
        changed.sort_unstable();
        changed.dedup();
        let map = layers.remove(0).with_upper_layers(layers).map_err(WfcError::from)?;
        Ok(Self { map, changed })
    }
}

/// Mends a map's illegal pairs, changing cells at most `margin` steps from one of them. Its upper
/// layers stay as they are, since a map does not say what they may stand on.
///
/// # Errors
/// [`WorldError::Seam`] names the cells in conflict.
pub fn mend(map: &Map, margin: usize, seed: u64) -> Result<Mended, WorldError> {
    let conflicts = illegal_pairs(map).flat_map(|pair| [pair.cell, pair.neighbour]).collect();
    let seam = Seam::around(map.grid(), conflicts, margin);
    let mut problem = Problem::new(map.grid(), map.rules().clone());
    // The map may be a window onto a world, whose edges cut pieces.
    problem.restrictions.clear();
    let mut map = map.clone();
    let solver = RegionSolver::new(Settings::seeded(seed));
    match solver.mend_within(&problem, &mut map, seam.free.cells()) {
        Ok(changed) => Ok(Mended { map, changed }),
        Err(cause) => Err(seam.error(map.grid(), cause)),
    }
}

/// Lays `second` after `first` along an axis, and [mends](mend) the seam. Each layer that both have
/// is joined by itself.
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
    let (mut maps, mut changed) = (Vec::new(), Vec::new());
    for (first, second) in first.layers().zip(second.layers()) {
        let mended = mend(&side_by_side(first, second, axis)?, margin, seed)?;
        maps.push(mended.map);
        changed.extend(mended.changed);
    }
    Mended::of_layers(maps, changed)
}

fn side_by_side(first: &Map, second: &Map, axis: Axis) -> Result<Map, WorldError> {
    let shape_of = |map: &Map| map.grid().shape().copied().ok_or(GridError::NoCoordinates);
    let (near, far, along) = (shape_of(first)?, shape_of(second)?, axis.index());
    let mut whole = near.region();
    let mut later = whole;
    (later.origin[along], later.size[along]) = (near.size()[along].into(), far.size()[along]);
    whole.size[along] += far.size()[along];
    check_fills(first, near.region(), near.topology())?;
    check_fills(second, later, near.topology())?;
    let second = second.with_rules(first.rules().clone()).map_err(WfcError::from)?;

    let shape = whole.shape(near.topology())?;
    let mut patch = Patch::blank(whole);
    patch.paint(&near.region(), first.tiles());
    patch.paint(&later, second.tiles());
    let wrap = [0, 1, 2].map(|axis| axis != along && near.wrap()[axis] && far.wrap()[axis]);
    let map = Map::new(shape.wrapped(wrap)?, first.rules().clone(), patch.tiles);
    Ok(map.map_err(WfcError::from)?)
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
        let own = self.chunk(chunk)?;
        let (mut maps, mut changed) = (Vec::new(), Vec::new());
        let layers = std::iter::once(&self.blocks).chain(&self.upper_layers);
        for (blocks, own) in layers.zip(own.layers()) {
            let mended = self.layer_against(blocks, own, &maps, chunk, neighbours, margin)?;
            maps.push(mended.map);
            changed.extend(mended.changed);
        }
        Mended::of_layers(maps, changed)
    }

    /// One layer of [`chunk_against`](Self::chunk_against), over those that are mended `below`.
    fn layer_against(
        &self,
        blocks: &Blocks,
        own: &Map,
        below: &[Map],
        chunk: WorldPosition,
        neighbours: &[(WorldPosition, &Map)],
        margin: usize,
    ) -> Result<Mended, WorldError> {
        let (recipe, region) = (&blocks.recipe, self.chunk_region(chunk)?);
        let mut around = blocks.finished(self.layout().with_rim(&region));
        for &(position, map) in neighbours.iter().filter(|(position, _)| *position != chunk) {
            let theirs = self.chunk_region(position)?;
            check_fills(map, theirs, recipe.topology)?;
            let Some(map) = map.layers().nth(below.len()) else { continue };
            let map = map.with_rules(recipe.rules.clone()).map_err(WfcError::from)?;
            around.paint(&theirs, map.tiles());
        }
        let below: Vec<_> = below.iter().map(Map::tiles).collect();
        let footing = recipe.footing.iter().flat_map(|footing| footing.restrictions(&below));
        let footing: Vec<Restriction> = footing.collect();
        let clashes = |&(cell, position): &(CellId, WorldPosition)| {
            recipe.rules.compass().sides().any(|side| {
                let beside = around.get(recipe.beyond(position, side));
                beside.is_some_and(|beside| {
                    !recipe.rules.allows(own.tiles()[cell.index()], side, beside)
                })
            })
        };
        let clashing = own.grid().cells().zip(region.positions()).filter(clashes);
        let mut conflicts: Vec<_> = clashing.map(|(cell, _)| cell).collect();
        for only in &footing {
            let lost_it = |cell: &&CellId| !only.tiles().contains(own.tiles()[cell.index()]);
            conflicts.extend(only.cells().iter().filter(lost_it));
        }
        let seam = Seam::around(own.grid(), conflicts, margin);

        let (with_rim, inside) = (around.region, cells_of(&region, &around.region));
        let (mut problem, mut whole) = recipe.problem_of(around)?;
        problem.restrictions.extend(recipe.landmarks_in(region).map(|it| it.pin_in(&with_rim)));
        for only in footing {
            let cells = only.cells().iter().map(|cell| inside[cell.index()]);
            problem.restrictions.push(only.on(cells));
        }
        let free: Vec<_> = seam.free.cells().iter().map(|cell| inside[cell.index()]).collect();
        let solver = RegionSolver::new(Settings::seeded(recipe.seed_for(chunk)));
        let outcome = solver.mend_within(&problem, &mut whole, &free);
        let changed = outcome.map_err(|cause| seam.error(own.grid(), cause))?;

        let changed = changed.iter().filter_map(|cell| inside.binary_search(cell).ok());
        let tiles = inside.iter().map(|cell| whole.tiles()[cell.index()]).collect();
        let map = Map::new(own.grid(), recipe.rules.clone(), tiles).map_err(WfcError::from)?;
        Ok(Mended { map, changed: changed.map(CellId::new).collect() })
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

/// Cells in conflict, and those that may change to mend them.
struct Seam {
    conflicts: Vec<CellId>,
    margin: usize,
    free: Rings,
}

impl Seam {
    fn around(grid: &Grid, mut conflicts: Vec<CellId>, margin: usize) -> Self {
        conflicts.sort_unstable();
        conflicts.dedup();
        let mut free = Rings::default();
        free.start(grid, conflicts.iter().copied());
        free.grow(grid, margin, |_| true);
        Self { conflicts, margin, free }
    }

    fn error(self, grid: &Grid, cause: WfcError) -> WorldError {
        let Self { conflicts: cells, margin, .. } = self;
        let mut places: Vec<_> =
            cells.iter().take(LISTED).map(|&cell| grid.describe(cell)).collect();
        places.extend((cells.len() > LISTED).then(|| format!("{} more", cells.len() - LISTED)));
        WorldError::Seam { places: places.join("; "), cells, margin, cause: Box::new(cause) }
    }
}
