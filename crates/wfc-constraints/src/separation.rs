use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use wfc_core::grid::{Axis, CellId, Grid, Rings};
use wfc_core::tiles::{Map, Piece, Rules, TileGroup, TileId};
use wfc_core::{Constraint, Narrowing, Presence, Quota, Violation, Wave};

use crate::groups::{check_tiles, holds_one_of, lined_shape, rule_out};

/// Any two cells that hold one of some tiles are a number of steps apart, or more. The cells of
/// one piece do not count against each other.
///
/// ```
/// # let chest = wfc_constraints::core::tiles::TileId::new(0);
/// let far_apart = wfc_constraints::Separation::new(chest, 6);
/// ```
#[derive(Clone, Debug)]
pub struct Separation {
    tiles: TileGroup,
    steps: usize,
    /// The parts of the pieces that are among the tiles.
    parts: TileGroup,
    placed: FixedBitSet,
    /// For each cell, how many other placed cells are too close.
    crowding: Vec<u32>,
    rings: Rings,
    arrivals: Vec<CellId>,
}

/// The other cells that are fewer than `steps` from `cell`.
fn too_close<'a>(rings: &'a mut Rings, grid: &Grid, cell: CellId, steps: usize) -> &'a [CellId] {
    rings.start(grid, [cell]);
    rings.grow(grid, steps.saturating_sub(1), |_| true);
    &rings.cells()[1..]
}

/// The parts of each piece that `tiles` name as a whole.
fn parts_among(tiles: &TileGroup, rules: &Rules) -> TileGroup {
    let followers = tiles.difference(&rules.anchors(tiles));
    followers.iter().filter_map(|part| rules.piece(part)).flat_map(Piece::parts).collect()
}

/// A cell that `is_placed` and too close to `cell`, other than those of the piece in `cell`.
fn intruder(
    near: &[CellId],
    own: Option<impl Iterator<Item = Option<CellId>>>,
    is_placed: impl Fn(CellId) -> bool,
) -> Option<CellId> {
    let mut own: Vec<CellId> = own.into_iter().flatten().flatten().collect();
    own.sort_unstable();
    near.iter().copied().find(|&other| is_placed(other) && own.binary_search(&other).is_err())
}

impl Separation {
    /// Steps lead from neighbour to neighbour, whatever the cells between hold. With 2, the tiles
    /// never touch.
    pub fn new(tiles: impl Into<TileGroup>, steps: usize) -> Self {
        Self {
            tiles: tiles.into(),
            steps,
            parts: TileGroup::default(),
            placed: FixedBitSet::new(),
            crowding: Vec::new(),
            rings: Rings::default(),
            arrivals: Vec::new(),
        }
    }

    /// A placed cell that is too close to `cell`.
    fn crowded_by(&self, cell: CellId, wave: &Wave, rings: &mut Rings) -> Option<CellId> {
        let part = wave.tile(cell).filter(|&tile| self.parts.contains(tile));
        let own =
            part.and_then(|part| Some(wave.rules().piece(part)?.cells(part, cell, wave.grid())));
        let near = too_close(rings, wave.grid(), cell, self.steps);
        intruder(near, own, |other| self.placed[other.index()])
    }

    fn is_crowded(&mut self, cell: CellId, wave: &Wave) -> bool {
        if self.crowding[cell.index()] == 0 || self.parts.is_empty() {
            return self.crowding[cell.index()] > 0;
        }
        let mut rings = std::mem::take(&mut self.rings);
        let is_crowded = self.crowded_by(cell, wave, &mut rings).is_some();
        self.rings = rings;
        is_crowded
    }

    /// Bans the tiles from the open cells near the one that was just recorded.
    fn clear_around(&self, wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for &other in &self.rings.cells()[1..] {
            if wave.presence(other, &self.tiles) == Presence::Maybe {
                wave.ban(other, &self.tiles)?;
            }
        }
        Ok(())
    }

    /// Into how many patches the cells that may hold `tiles` fall, such that any two cells of a
    /// patch are too close. It stops counting at `enough`.
    fn patches(&self, tiles: &TileGroup, enough: usize, wave: &Wave) -> usize {
        let grid = wave.grid();
        let cells = grid.cells().filter(|&cell| wave.presence(cell, tiles) != Presence::Never);
        let whole = lined_shape(grid, Axis::X).ok().filter(|it| it.volume() == grid.cell_count());
        let Some(shape) = whole else {
            let (mut rings, mut covered) =
                (Rings::default(), FixedBitSet::with_capacity(grid.cell_count()));
            let starts_patch = |cell: &CellId| {
                let is_new = !covered[cell.index()];
                if is_new {
                    let near = too_close(&mut rings, grid, *cell, self.steps.div_ceil(2));
                    covered.extend(near.iter().map(|other| other.index()));
                }
                is_new
            };
            return cells.filter(starts_patch).take(enough).count();
        };
        // Between two cells of a box, the steps are the most that they differ along a diagonal.
        let [_, height, depth] = shape.size().map(|side| side as usize - 1);
        let mut patches = BTreeSet::new();
        for position in cells.filter_map(|cell| grid.position(cell)) {
            let [x, y, z] = position.map(|at| at as usize);
            let diagonals = [y + z, height - y + z, y + depth - z, height - y + depth - z];
            if patches.insert(diagonals.map(|rest| (x + rest) / self.steps))
                && patches.len() >= enough
            {
                break;
            }
        }
        patches.len()
    }

    fn record(&mut self, cell: CellId, placed: bool, wave: &mut Narrowing<'_>) {
        self.placed.set(cell.index(), placed);
        let others = too_close(&mut self.rings, wave.grid(), cell, self.steps);
        for other in others {
            let crowding = &mut self.crowding[other.index()];
            *crowding = if placed { *crowding + 1 } else { *crowding - 1 };
        }
        wave.spend(others.len());
    }
}

impl Constraint for Separation {
    fn describe(&self, rules: &Rules) -> String {
        format!("{} at least {} steps apart", rules.describe(&self.tiles), self.steps)
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_tiles(&self.tiles, rules)?;
        if self.steps == 0 {
            return Err("a distance is at least 1; 2 keeps tiles from touching".to_owned());
        }
        self.parts = parts_among(&self.tiles, rules);
        self.placed = FixedBitSet::with_capacity(grid.cell_count());
        self.crowding = vec![0; grid.cell_count()];
        Ok(())
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        // Departures go first, or a tile that was undone would crowd its replacement.
        self.arrivals.clear();
        for &cell in changed {
            // Which cells belong to a piece is known only once the part is, and changes with it.
            let has_parts = !self.parts.is_empty();
            let is_placed = wave.presence(cell, &self.tiles) == Presence::Always
                && (!has_parts || wave.tile(cell).is_some());
            if self.placed[cell.index()] && (has_parts || !is_placed) {
                self.record(cell, false, wave);
            }
            if is_placed && !self.placed[cell.index()] {
                self.arrivals.push(cell);
            }
        }
        while let Some(cell) = self.arrivals.pop() {
            if self.is_crowded(cell, wave) {
                self.arrivals.push(cell);
                return Err(Violation::at(cell));
            }
            if !self.placed[cell.index()] {
                self.record(cell, true, wave);
                if wave.is_root() && self.parts.is_empty() {
                    self.clear_around(wave)?;
                }
            }
        }
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], _: &Wave) {
        if self.crowding[cell.index()] > 0 {
            rule_out(tiles, weights, |tile| self.tiles.contains(tile));
        }
    }

    fn explain(&self, wave: &Wave) -> Option<String> {
        let (&cell, grid) = (self.arrivals.last()?, wave.grid());
        let other = self.crowded_by(cell, wave, &mut Rings::default())?;
        Some(format!("{} and {} are closer than that", grid.describe(cell), grid.describe(other)))
    }

    fn rules_out(&self, quota: &Quota, wave: &Wave) -> Option<String> {
        if quota.min < 2 || !quota.tiles.is_subset(&self.tiles) || !self.parts.is_empty() {
            return None;
        }
        match self.patches(&quota.tiles, quota.min, wave) {
            room if room >= quota.min => None,
            ..2 => Some("no two cells are that far apart".to_owned()),
            room => Some(format!("at most {room} cells are that far apart")),
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let (grid, rules) = (map.grid(), map.rules());
        let (parts, mut rings) = (parts_among(&self.tiles, rules), Rings::default());
        let is_placed = |cell| holds_one_of(map, cell, &self.tiles);
        grid.cells().zip(map.tiles()).filter(|&(cell, _)| is_placed(cell)).all(|(cell, &tile)| {
            let piece = rules.piece(tile).filter(|_| parts.contains(tile));
            let own = piece.map(|piece| piece.cells(tile, cell, grid));
            intruder(too_close(&mut rings, grid, cell, self.steps), own, is_placed).is_none()
        })
    }
}
