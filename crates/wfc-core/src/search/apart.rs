//! Verbs for a recovery that searches some cells by itself, apart from the wave.

use rand::Rng;
use wfc_grid::CellId;
use wfc_tiles::{TileGroup, TileId};

use super::Search;
use crate::engine::Weigh;
use crate::{Choice, Conflict};

/// A recovery's proof that no map exists.
#[derive(Clone, Copy)]
pub(crate) struct Refutation {
    pub(crate) centre: CellId,
    pub(crate) cells: usize,
}

impl Search {
    /// The tiles that the problem alone leaves for a cell, which it gets back when it reopens.
    pub fn root_candidates(&self, cell: CellId) -> TileGroup {
        self.wave.engine.root_tiles(cell)
    }

    /// Samples one of `tiles`, which are in order, by weight, by the biases on `cell` and by `factor`.
    /// `None` if there is no such cell or tile.
    pub fn sample(
        &mut self,
        cell: CellId,
        tiles: &[TileId],
        factor: impl Fn(TileId) -> f64,
    ) -> Option<TileId> {
        let is_known = tiles.last()?.index() < self.wave.rules().tile_count();
        if !is_known || !tiles.is_sorted_by(|a, b| a < b) || !self.wave.grid().contains(cell) {
            return None;
        }
        self.start_biases();
        let random = self.wave.engine.state_mut().rng.next_u64();
        let biased = self.candidates.list(tiles, self.wave.rules());
        biased.iter_mut().zip(tiles).for_each(|(weight, &tile)| *weight *= factor(tile));
        self.terms.weigh(cell, tiles, biased);
        let picked = self.candidates.pick(random, 0.0).or_else(|| {
            self.candidates.list(tiles, self.wave.rules());
            self.candidates.pick(random, 0.0)
        });
        picked.or(Some(tiles[random as u32 as usize % tiles.len()]))
    }

    /// Counts the recovery's own search against the work budget.
    pub fn spend(&mut self, work: u64) {
        let stats = self.stats_mut();
        stats.learning_work = stats.learning_work.saturating_add(work);
    }

    /// Like [`reopen`](Self::reopen), but each cell gets the given tile at once. A tile that the
    /// root rules out, or a cell that may not change, is passed over.
    pub fn replace(&mut self, choices: &[Choice]) -> Result<(), Conflict> {
        let is_allowed = |&&Choice { cell, tile }: &&Choice| {
            self.covers(cell) && self.wave.engine.root_allows(cell, tile)
        };
        let choices: Vec<Choice> = choices.iter().filter(is_allowed).copied().collect();
        let mut cells: Vec<CellId> = choices.iter().map(|choice| choice.cell).collect();
        self.add_tied_cells(&mut cells);
        let mut tied = cells.split_off(choices.len());
        tied.retain(|&cell| self.covers(cell));
        self.commit();
        let engine = &mut self.wave.engine;
        engine.overwrite(&mut tied.iter().map(|&cell| (cell, None)));
        engine.overwrite(&mut choices.iter().map(|choice| (choice.cell, Some(choice.tile))));
        tied.retain(|&cell| engine.count(cell) == 0);
        engine.reopen(&tied);
        cells.into_iter().for_each(|cell| engine.touch(cell));
        self.stats_mut().repairs += 1;
        self.settle()
    }

    /// Ends a search that is stuck. The recovery has proved that no tiles from the
    /// [root](Self::root_candidates) fit together in this many cells around `centre`.
    pub fn refute(&mut self, centre: CellId, cells: usize) {
        self.run.refutation = Some(Refutation { centre, cells });
    }
}
