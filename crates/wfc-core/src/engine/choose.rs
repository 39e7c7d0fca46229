//! Choosing the next cell and its tile.

use rand::Rng;
use wfc_grid::CellId;
use wfc_tiles::TileId;

use super::bits::Bits;
use super::cell::DECIDED;
use super::entropy::{NEGLIGIBLE, STEPS};
use super::sample::{Candidates, Odds};
use super::store::Store;
use super::{Level, Weigh};
use crate::{Choice, Conflict};

/// The entropy of one choice in this many is measured for the statistics.
const SAMPLED: u64 = 32;

impl<B: Bits> Store<B> {
    #[inline(always)]
    pub(super) fn choose_and_propagate(
        &mut self,
        count: usize,
        biases: Option<&dyn Weigh>,
        candidates: &mut Candidates,
        levels: &mut Vec<Level>,
    ) -> Result<(), Conflict> {
        let mut left = count;
        loop {
            self.run_to_fixed_point()?;
            if left == 0 {
                return Ok(());
            }
            left -= 1;
            let Some((cell, random)) = self.take_cell() else { return Ok(()) };
            self.count_decision(cell);
            let tile = self.pick(cell, random, biases, candidates);
            self.choose(Choice { cell, tile }, levels);
        }
    }

    /// The next cell in the order, and a random number whose upper half is still unused.
    #[inline(always)]
    pub(super) fn take_cell(&mut self) -> Option<(CellId, u64)> {
        let (state, cells) = (&mut self.state, &self.cells);
        if state.open == 0 {
            return None;
        }
        if state.sweeps() {
            loop {
                let cell = state.sweep.next(cells.len() - 1)?;
                let slot = &cells[cell.index()];
                if slot.mark != DECIDED && !slot.set.is_empty() {
                    return Some((cell, state.rng.next_u64()));
                }
            }
        }
        loop {
            // Entropy can rise above that of an untouched cell, when a heavy tile goes.
            let (lowest, untouched_key) = (state.queue.lowest(), state.untouched_key);
            if lowest.is_none_or(|key| key > untouched_key) {
                let is_untouched = |cell: &CellId| {
                    cells.get(cell.index()).is_some_and(|slot| slot.mark == untouched_key)
                };
                if let Some(cell) = state.untouched.find(is_untouched) {
                    return Some((cell, state.rng.next_u64()));
                }
            }
            let key = lowest?;
            let random = state.rng.next_u64();
            let cell = state.queue.take(key, random as u32);
            if cells[cell.index()].mark == key {
                return Some((cell, random));
            }
        }
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, choice: Choice, levels: &mut Vec<Level>) {
        levels.push(Level { choice, position: self.trail.position() });
        self.replace(choice.cell, B::only(choice.tile));
    }

    #[inline(always)]
    fn pick(
        &mut self,
        cell: CellId,
        random: u64,
        biases: Option<&dyn Weigh>,
        candidates: &mut Candidates,
    ) -> TileId {
        let set = self.cells[cell.index()].set;
        let biases = biases.filter(|biases| biases.affects(cell));
        let has_own_odds = biases.is_none() && !self.state.rules.has_pair_weights();
        if set.count() as usize > Odds::MOST || !has_own_odds {
            self.lay_out(cell, candidates);
            if let Some(biases) = biases {
                let (tiles, weights) = candidates.parts();
                biases.weigh(cell, tiles, weights);
            }
            return self.pick_laid_out(cell, candidates, random);
        }
        self.memo
            .odds
            .get(
                &set,
                #[inline(always)]
                || Odds::of(&set, &self.tables.weights),
            )
            .pick(random)
    }

    #[inline(always)]
    pub(super) fn lay_out(&self, cell: CellId, candidates: &mut Candidates) {
        candidates.fill(&self.cells[cell.index()].set, &self.tables.weights);
        if self.state.rules.has_pair_weights() {
            self.weigh_by_neighbours(cell, candidates);
        }
    }

    #[inline(never)]
    fn weigh_by_neighbours(&self, cell: CellId, candidates: &mut Candidates) {
        let (grid, rules) = (&self.state.grid, &self.state.rules);
        grid.neighbours(cell).for_each(|(side, other)| {
            if let Some(tile) = self.cells[other.index()].set.single() {
                candidates.scale(rules.pair_weights(tile, grid.compass().opposite(side)));
            }
        });
    }

    #[inline(always)]
    pub(super) fn pick_laid_out(
        &self,
        cell: CellId,
        candidates: &mut Candidates,
        random: u64,
    ) -> TileId {
        candidates
            .pick(random, NEGLIGIBLE)
            .unwrap_or_else(|| self.pick_by_own_weight(cell, candidates, random))
    }

    /// For when factors from neighbours or constraints have ruled out every candidate with a weight.
    #[cold]
    fn pick_by_own_weight(&self, cell: CellId, candidates: &mut Candidates, random: u64) -> TileId {
        candidates.fill(&self.cells[cell.index()].set, &self.tables.weights);
        candidates.pick(random, 0.0).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn count_decision(&mut self, cell: CellId) {
        if self.state.stats.decisions.is_multiple_of(SAMPLED) {
            self.sample_entropy(cell);
        }
        self.state.stats.decisions += 1;
    }

    #[inline(never)]
    fn sample_entropy(&mut self, cell: CellId) {
        let key = self.tables.entropy_key(&self.cells[cell.index()].set);
        self.state.stats.sample_entropy(f64::from(key) / f64::from(STEPS));
    }
}
