//! The choices that can still be undone, and whether a conflict among them is a proof.

use crate::engine::Level;

#[derive(Clone, Default)]
pub(super) struct History {
    pub(super) levels: Vec<Level>,
    /// How many older choices stand but cannot be undone.
    forgotten: usize,
    /// Where the trail was when the wave last had no conflict.
    pub(super) settled: usize,
    /// Whether the wave follows from the problem and `levels` alone.
    is_exhaustive: bool,
}

impl History {
    /// Starts at a wave that follows from the problem alone. Nothing else allows a proof.
    pub(super) fn start(&mut self, position: usize) {
        self.commit(position);
        self.is_exhaustive = true;
    }

    /// Makes the wave as it stands permanent, so that a later conflict proves nothing.
    pub(super) fn commit(&mut self, position: usize) {
        self.levels.clear();
        self.forgotten = 0;
        self.settled = position;
        self.give_up_proof();
    }

    /// For when a tile is ruled out that might have led to a map.
    pub(super) fn give_up_proof(&mut self) {
        self.is_exhaustive = false;
    }

    /// Forgets all but the latest `count` choices, and returns the position of the oldest left.
    pub(super) fn keep_latest(&mut self, count: usize) -> usize {
        self.forgotten += self.levels.drain(..self.levels.len() - count).len();
        self.give_up_proof();
        self.levels[0].position
    }

    pub(super) fn depth(&self) -> usize {
        self.forgotten + self.levels.len()
    }

    /// Whether a conflict now would follow from the problem alone.
    pub(super) fn proves_conflict(&self) -> bool {
        self.is_exhaustive && self.levels.is_empty()
    }
}
