use crate::Order;

/// What a solver has done since it was made or reset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Tiles drawn, those later undone included.
    pub decisions: u64,
    /// Times that a cell ran out of tiles or a constraint objected.
    pub conflicts: u64,
    /// Choices that were undone.
    pub backtracks: u64,
    /// Times that a region was reopened.
    pub repairs: u64,
    /// Decided cells that repairs reopened.
    pub reopened_cells: u64,
    /// Times that the solver started over.
    pub restarts: u64,
    /// Times that a cell narrowed its neighbours.
    pub revisions: u64,
    /// Times that a cell moved in the queue.
    pub queue_updates: u64,
    /// Cells that constraints were shown or visited.
    pub constraint_work: u64,
    /// Blocks that refinement solved again.
    pub blocks_tried: u64,
    /// Those of them that it kept.
    pub blocks_kept: u64,
    /// Cells and clauses that the last layer of repair visited.
    pub learning_work: u64,
    /// The order in use: never [`Order::Auto`] once the solver exists.
    pub order: Order,
    entropy_sum: f64,
    entropy_samples: u64,
}

impl Stats {
    /// What the work budget counts: revisions, conflicts, and the work of constraints and learning.
    pub fn work(&self) -> u64 {
        (self.revisions + self.constraint_work + self.conflicts).saturating_add(self.learning_work)
    }

    /// The mean entropy of a cell at the moment of choice, from one decision in 32.
    pub fn entropy_at_choice(&self) -> f64 {
        self.entropy_sum / self.entropy_samples.max(1) as f64
    }

    /// Conflicts for each decision.
    pub fn conflict_rate(&self) -> f64 {
        self.per_decision(self.conflicts)
    }

    /// Revisions for each decision.
    pub fn revisions_per_decision(&self) -> f64 {
        self.per_decision(self.revisions)
    }

    /// Queue updates for each decision.
    pub fn queue_updates_per_decision(&self) -> f64 {
        self.per_decision(self.queue_updates)
    }

    fn per_decision(&self, count: u64) -> f64 {
        count as f64 / self.decisions.max(1) as f64
    }

    pub(crate) fn sample_entropy(&mut self, entropy: f64) {
        self.entropy_sum += entropy;
        self.entropy_samples += 1;
    }
}
